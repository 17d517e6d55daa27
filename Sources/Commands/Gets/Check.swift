import Patterns
import Platform
import Text

extension Command {
    static let check: Command = Command(
        name: "check", topic: .gets, summary: "Say what a number is, and its odds",
        details: """
            A code is judged on its last six digits. This needs no vault; in the shell, it knows your own patterns \
            too.
            """,
        arguments: [Argument("CODE", .atLeastOne)], examples: ["check 314159", "check 777 777"]
    ) { call in
        let code = String(call.arguments.joined().filter { $0 != " " && $0 != "-" })
        guard code.isDigits, (4...10).contains(code.count) else {
            throw Failure.usage(
                "\(code.echoed) is not a code", remedy: "give 4 to 10 digits, as in `checkem check 314159`")
        }
        let matches = call.knownCatalogue().byRarity.matching(code)
        guard !call.wantsJSON else {
            return call.console.print(json: [("code", .string(code)), ("patterns", JSON(matches.map(\.name)))])
        }
        guard let best = matches.first else {
            let verdict = code.count < 6 ? "is too short to be a GET." : "is just a number."
            return call.console.print(" " + call.look.code(code) + " \(verdict)")
        }
        call.console.print(" " + call.look.code(code, as: best) + " is " + call.look.name(best) + ".")
        call.console.print(prose: best.cheer, .dim)
        let rows = matches.map {
            [call.look.name($0), Styled($0.odds), Styled($0.rarity.rawValue, .dim), Styled(call.look.meaning($0))]
        }
        call.console.print(
            lines: Table.lines([.fixed, .fixed, .fixed.dropped(1), .prose.dropped(2)], rows, look: call.look))
    }
}

extension Call {
    /// The user's own patterns too, if they can be had without asking for anything.
    fileprivate func knownCatalogue() -> Catalogue {
        let opensQuietly = session.vault != nil || session.passphraseFile != nil || (try? session.agent())?.key != nil
        return (opensQuietly ? try? session.unlocked().contents.catalogue : nil) ?? Catalogue()
    }
}
