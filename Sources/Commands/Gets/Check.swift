import Drawing
import Failures
import JSONText
import Patterns
import PromptAgent
import Text
import VaultStore

extension Command {
    static let check: Command = Command(
        name: "check", topic: .gets, summary: "Say what a number is, and its odds",
        details: """
            A code is judged on its last six digits. This needs no vault; in the shell, it knows your own patterns \
            too.
            """,
        arguments: [Argument("CODE", .atLeastOne)], examples: ["check 314159", "check 777 777", "check 314159 271828"]
    ) { call in
        let codes = try codes(in: call.arguments)
        let catalogue = call.knownCatalogue()
        for code in codes { call.describe(code, matching: catalogue.byRarity.matching(code)) }
    }

    /// Up to ten digits are one code, however they are spaced. Past that, each code ends once it has six.
    private static func codes(in arguments: [String]) throws(Failure) -> [String] {
        let groups = arguments.flatMap { $0.split { $0 == " " || $0 == "-" } }.map(String.init)
        let isOneCode = groups.joined().count <= 10

        var codes = [""]
        for group in groups {
            if !isOneCode, codes[codes.count - 1].count >= 6 { codes.append("") }
            codes[codes.count - 1] += group
        }

        guard codes.allSatisfy({ $0.isDigits && (4...10).contains($0.count) }) else {
            throw .usage(
                "\(arguments.joined(separator: " ").echoed) is not a code",
                remedy: "give 4 to 10 digits, as in `checkem check 314159`")
        }
        return codes
    }
}

extension Call {
    fileprivate func describe(_ code: String, matching matches: [Pattern]) {
        guard !wantsJSON else {
            return console.print(json: [("code", .string(code)), ("patterns", JSON(matches.map(\.name)))])
        }
        console.print(verdictOn: code, matching: matches)
    }

    /// The user's own patterns too, if they can be had without asking for anything.
    fileprivate func knownCatalogue() -> Catalogue {
        let opensQuietly =
            session.contents != nil || passphraseFile != nil || (try? place().agent)?.isUnlockedAnywhere == true
        return (opensQuietly ? try? openVault().contents.catalogue : nil) ?? Catalogue()
    }
}
