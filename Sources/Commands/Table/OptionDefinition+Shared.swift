import CommandSyntax
import Drawing
import Time
import VaultStore

extension OptionDefinition<Bool> {
    static let fresh: Self = .flag(
        "fresh", "If under \(CodeBoard.nearlySpent.wholeSeconds) seconds are left, wait for the next code")
}

extension OptionDefinition<GivenTime> {
    static let at: Self = .time("at", "Use this time instead of the present")
    static let from: Self = .time("from", "Start here instead of the present")
}

extension OptionDefinition<String> {
    static let account: Self = .text(
        "account", "ACCOUNT", suggesting: .vocabulary(.account), "Look at this account only")
    static let filePassphraseFile: Self = .file(
        "file-passphrase-file", "Take the other file's password from the first line of a file")
    static let newPassphraseFile: Self = .file(
        "new-passphrase-file", "Take the new passphrase from the first line of a file")
}

extension OptionDefinition<Int> {
    /// `help` is followed by the range.
    static func kdfMemory(_ help: String) -> Self {
        let range = KeyRecipe.mebibyteRange
        return .number("kdf-memory", "MIB", in: range, "\(help), \(range.lowerBound) to \(range.upperBound)")
    }
}
