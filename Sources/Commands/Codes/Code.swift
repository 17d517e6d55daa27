import Session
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
        examples: [
            "code github", "code aws prod", "code github --fresh", "code github --at @1799470290 --next",
            "code --key-file key.txt",
        ])

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(.at) private var time: GivenTime?
    @Option(.flag("next", "The code after that one")) private var wantsNext: Bool
    @Option(.flag("previous", "The code before that one").excluding("next")) private var wantsPrevious: Bool
    @Option(.fresh.excluding("at", "next", "previous")) private var wantsFresh: Bool
    @Option(.unused.excluding("at", "next", "previous")) private var wantsUnused: Bool

    @Option(
        .file("key-file", "Use the key or URI in this file, or in standard input for -, and no vault").excluding(
            "unused"))
    private var keyFile: String?

    func run(_ call: Call) throws {
        guard words.isEmpty != (keyFile == nil) else {
            throw Failure.usage(
                words.isEmpty ? "`code` needs WORD" : "`code` takes an account or --key-file, not both",
                remedy: "write `checkem code WORD...` or `checkem code --key-file FILE`")
        }
        var request = CodeRequest(isForPerson: call.host.isInteractive, isFresh: wantsFresh, isUnused: wantsUnused)
        request.time = time
        request.periodsAhead = periodsAhead
        request.timeOption = [$time, $wantsNext, $wantsPrevious, $wantsFresh].first(where: \.wasGiven)?.name

        if let keyFile { return try printCode(ofKeyIn: keyFile, as: request, call: call) }
        let entry = try AccountChooser(call.session, codeTo: "print").account(words, in: call.session.open())
        try call.session.handOut(entry, as: request, to: .output(asJSON: call.wantsJSON))
    }

    /// The key goes into a vault that exists only in memory, so that its code is handed out by the usual rules.
    private func printCode(ofKeyIn path: String, as request: CodeRequest, call: Call) throws {
        let account = try InputFiles(passwordFile: nil, host: call.host).account(inKeyFile: path)
        let vault = MemoryVault(clock: call.host.clock)
        try vault.update { _ = try $0.add([account]) }

        let session = Session(
            .demo(vault), vaultOption: nil, lifetime: .oneCommand, host: call.host, console: call.console)
        for entry in vault.contents.entries {
            try session.handOut(entry, as: request, to: .output(asJSON: call.wantsJSON), quietly: true)
        }
    }

    private var periodsAhead: Int {
        if wantsNext { return 1 }
        return wantsPrevious ? -1 : 0
    }
}
