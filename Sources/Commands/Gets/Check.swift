import Game
import Terminal

/// Judges a number that the user typed.
struct Check: Command {
    static let about: About = About(
        "check", topic: .gets, summary: "Say what a number is, and its odds",
        details: """
            A code is judged on its last six digits. This needs no vault; in the shell, it knows your own patterns \
            too.
            """,
        examples: ["check 314159", "check 777 777", "check 314159 271828"])

    @Argument("CODE", atLeastOne: true) private var words: [String]

    func run(_ call: Call) throws {
        let codes = try Self.codes(in: words)
        // The user's own patterns count too, if the vault opens without asking.
        let catalogue = (try? call.session.open(.noQuestions))?.contents.catalogue ?? Catalogue()

        for code in codes {
            let isDate = code.count >= 6 && Int(code.suffix(4)) == DayOfYear(of: call.enteredAt, in: .local).number
            let matches = (catalogue.byRarity.matching(code) + (isDate ? [.calendar] : [])).sorted {
                $0.count < $1.count
            }
            if call.wantsJSON {
                call.console.print(json: [("code", .string(code)), ("patterns", JSON(matches.map(\.name)))])
            } else {
                call.console.print(verdictOn: code, matching: matches)
            }
        }
    }

    /// Splits the arguments into codes.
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
                "\(arguments.joined(separator: " ").quotedForError) is not a code",
                remedy: "give 4 to 10 digits, as in `checkem check 314159`")
        }
        return codes
    }
}
