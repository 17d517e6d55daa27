import Session
import Terminal
import Vault

extension OptionDefinition<Bool> {
    static let fresh: Self = .flag(
        "fresh", "If under \(CodeBoard.nearlySpent.wholeSeconds) seconds are left, wait for the next code")
    static let unused: Self = .flag("unused", "If this code has been handed out on this machine, wait for the next")
}

extension OptionDefinition<GivenTime> {
    static let at: Self = .time("at", "Use this time instead of the present")
    static let from: Self = .time("from", "Start here instead of the present")
}

extension OptionDefinition<String> {
    static let account: Self = .text(
        "account", "ACCOUNT", suggesting: .account, "Look at this account only")
    static let onlyGroup: Self = .group("Only the accounts in this group")
    static let filePassphraseFile: Self = .file(
        Passphrases.otherFileOption, "Read the export's password, or another machine's passphrase, from a file")
    static let newPassphraseFile: Self = .file(
        Passphrases.newFileOption, "Take the new passphrase from the first line of a file")

    static func group(_ help: String) -> Self { .text("group", "GROUP", suggesting: .vocabulary(.group), help) }

    static func type(_ help: String) -> Self {
        let types = ["totp", "hotp", "steam"]
        return .choice("type", "TYPE", of: types, remedy: "give totp, hotp or steam", help) { word in
            types.first { $0 == word.lowercased() }
        }
    }
}

extension OptionDefinition<Algorithm> {
    static func algorithm(_ help: String) -> Self {
        .choice(
            "algorithm", "NAME", of: Algorithm.allCases.map(\.rawValue), remedy: "give SHA1, SHA256 or SHA512", help
        ) {
            try? Algorithm(named: $0)
        }
    }
}

extension OptionDefinition<Int> {
    /// The `--kdf-memory` option. Its help is `help`, followed by the range.
    static func kdfMemory(_ help: String) -> Self {
        let range = KDFParameters.mebibyteRange
        return .number("kdf-memory", "MIB", in: range, "\(help), \(range.lowerBound) to \(range.upperBound)")
    }
}

extension OptionDefinition<Login> {
    static func login(_ name: String, _ help: String) -> Self {
        .choice(
            name, "USER@HOST", of: [], remedy: "give the user and the host with no port, as in ada@db1.example.com",
            help,
            read: Login.init)
    }
}
