import Session
import Support
import Terminal
import Vault

/// Hands one code to a script.
struct Code: Command {
    static let about: About = About(
        "code", topic: .codes, summary: "Print one account's code, and nothing else",
        details: """
            The words are looked for in labels first, and then in aliases and groups too. For an HOTP account it uses \
            the stored counter, and saves the next one before printing. With no time option, a code that is a GET is \
            collected as wild.
            """,
        examples: ["code github", "code aws prod", "code github --fresh", "code github --at @1799470290 --next"],
        mistakes: ["get": "code"])

    @Argument("WORD", atLeastOne: true, suggesting: .account) private var words: [String]
    @Option(.at) private var time: GivenTime?
    @Option(.flag("next", "The code after that one")) private var wantsNext: Bool
    @Option(.flag("previous", "The code before that one").excluding("next")) private var wantsPrevious: Bool
    @Option(.fresh.excluding("at", "next", "previous")) private var wantsFresh: Bool
    @Option(.unused.excluding("at", "next", "previous")) private var wantsUnused: Bool

    func run(_ call: Call) throws {
        var request = CodeRequest(call.vault, unused: wantsUnused)
        request.time = time
        request.periodsAhead = periodsAhead
        request.waitsForFreshCode = wantsFresh
        request.timeOption = [$time, $wantsNext, $wantsPrevious, $wantsFresh].first(where: \.wasGiven)?.name

        let vault = try call.vault.open()
        let entry = try AccountChooser(call.vault, codeTo: "print").account(words, in: vault)
        let answer = try request.answer(for: entry, in: vault)
        _ = try Delivery.output(asJSON: call.wantsJSON).deliver(answer, with: call.vault)
        Collector(call.vault).collectAndReportIfWild(answer)
    }

    private var periodsAhead: Int {
        if wantsNext { return 1 }
        return wantsPrevious ? -1 : 0
    }
}
