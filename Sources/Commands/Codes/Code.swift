import CommandSyntax
import Drawing
import JSONText
import OneTimeCodes
import Time
import VaultStore

/// Hands one code to a script.
struct Code: Command {
    static let about: About = About(
        "code", topic: .codes, summary: "Print one account's code, and nothing else",
        details: "For an HOTP account it uses the stored counter, and saves the next one before printing.",
        examples: ["code github", "code github --fresh", "code github --at @1799470290 --next"],
        mistakes: ["get": "code"])

    @Argument("ACCOUNT", suggesting: .vocabulary(.account)) private var query: String
    @Option(.at) private var time: GivenTime?
    @Option(.flag("next", "The code after that one")) private var wantsNext: Bool
    @Option(.flag("previous", "The code before that one")) private var wantsPrevious: Bool
    @Option(.fresh) private var wantsFresh: Bool

    func run(_ call: Call) throws {
        try AnyOption.refuseTogether($wantsNext, $wantsPrevious, $wantsFresh)
        try AnyOption.refuseTogether($time, $wantsFresh)

        let request = CodeRequest(
            call: call, query: query, time: time, periodsAhead: periodsAhead,
            waitsForFreshCode: wantsFresh, timeOptions: [$time, $wantsNext, $wantsPrevious, $wantsFresh])
        let answer = try request.answer()
        guard call.wantsJSON else { return call.console.print(Styled(answer.text)) }

        call.console.print(
            json: answer.contents.catalogue.json(
                account: answer.entry.label.text, code: answer.timed, text: answer.text))
    }

    private var periodsAhead: Int {
        if wantsNext { return 1 }
        return wantsPrevious ? -1 : 0
    }
}
