import Session
import Terminal

/// Hands one code to the clipboard, and arranges for it to be cleared.
struct Copy: Command {
    static let about: About = About(
        "copy", topic: .codes, summary: "Put an account's code on the clipboard",
        details: """
            The words are those of `code`. With none, on a terminal, it is `pick`.
            Uses wl-copy, xclip or xsel, or else the terminal itself (OSC 52), which comes first over SSH. After the \
            `clipboard-clear` setting, the clipboard is cleared if it still holds the code. A terminal's clipboard \
            cannot be read, so it is not cleared.
            """,
        examples: ["copy github"])

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(.fresh) private var wantsFresh: Bool
    @Option(.unused) private var wantsUnused: Bool

    func run(_ call: Call) throws {
        guard !words.isEmpty || call.host.isAttended else {
            throw Failure.usage("`copy` needs an account", remedy: "write `checkem copy WORD...`")
        }

        let delivery = try Delivery.clipboard(on: call.host)
        var request = CodeRequest(
            isForPerson: call.host.isInteractive || words.isEmpty, isFresh: wantsFresh, isUnused: wantsUnused)
        request.timeOption = wantsFresh ? $wantsFresh.name : nil

        let chooser = AccountChooser(call.session, codeTo: delivery.verb)
        if words.isEmpty { try chooser.checkTerminal() }

        let vault = try call.session.open()
        let entry =
            try words.isEmpty ? chooser.pick([], among: vault.contents.entries) : chooser.account(words, in: vault)
        try call.session.handOut(entry, as: request, to: delivery)
    }
}
