import CommandSyntax
import Drawing
import OneTimeCodes
import Platform
import Text
import Time
import VaultStore

/// Hands one code to the clipboard, and arranges for it to be cleared.
struct Copy: Command {
    static let about: About = About(
        "copy", topic: .codes, summary: "Put an account's code on the clipboard",
        details: """
            Uses wl-copy, xclip or xsel, or else the terminal itself (OSC 52) over SSH and in tmux. After the \
            `clipboard-clear` setting, the clipboard is cleared if it still holds the code. A terminal's clipboard \
            cannot be read, so it is not cleared.
            """,
        examples: ["copy github"], mistakes: ["cp": "copy"])

    @Argument("WORD", atLeastOne: true, suggesting: .vocabulary(.account)) private var words: [String]
    @Option(.fresh) private var wantsFresh: Bool
    @Option(.unused) private var wantsUnused: Bool

    func run(_ call: Call) throws {
        // Checked first, so that an HOTP code is not spent on nothing.
        let clipboards = Clipboard.available(on: call.host)
        guard !clipboards.isEmpty else { throw Clipboard.missing }

        let answer = try CodeRequest(
            call: call, waitsForFreshCode: wantsFresh, waitsForUnusedCode: wantsUnused, timeOptions: [$wantsFresh]
        ).answer(
            for: words)
        let clipboard = try Clipboard.copy(answer.text, toFirstWorking: clipboards, on: call.host)

        let mark = answer.entry.generator.offsetMark.map { " (\($0))" } ?? ""
        var sentences = ["Copied the code for \(answer.entry.label.shown)\(mark) with \(clipboard.name)."]
        if let end = answer.timed?.end {
            sentences.append("It is good for \(max(0, (end - call.clock.now).wholeSeconds)) s.")
        }
        if case .helper(let helper) = clipboard, let delay = answer.contents.settings[.clipboardClear] {
            try ClearClipboard.schedule(answer.text, on: helper, after: delay, host: call.host)
            if helper.isDesktop { sentences.append("The clipboard clears in \(DurationText.rough(delay)).") }
        }
        call.console.note(sentences.joined(separator: " "))
    }
}
