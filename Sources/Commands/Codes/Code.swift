import Session
import Terminal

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
        var request = CodeRequest(isForPerson: call.host.isInteractive, isFresh: wantsFresh, isUnused: wantsUnused)
        request.time = time
        request.periodsAhead = periodsAhead
        request.timeOption = [$time, $wantsNext, $wantsPrevious, $wantsFresh].first(where: \.wasGiven)?.name

        let entry = try AccountChooser(call.session, codeTo: "print").account(words, in: call.session.open())
        try call.session.handOut(entry, as: request, to: .output(asJSON: call.wantsJSON))
    }

    private var periodsAhead: Int {
        if wantsNext { return 1 }
        return wantsPrevious ? -1 : 0
    }
}
