import Drawing
import Failures
import OneTimeCodes
import Platform
import Text
import Time
import VaultStore

extension Command {
    static let copy: Command = Command(
        name: "copy", topic: .codes, summary: "Put an account's code on the clipboard",
        details: """
            Uses wl-copy, xclip or xsel, or else the terminal itself (OSC 52) over SSH and in tmux. After the \
            `clipboard-clear` setting, the clipboard is cleared if it still holds the code. A terminal's clipboard \
            cannot be read, so it is not cleared.
            """,
        arguments: [Argument("ACCOUNT", suggesting: .account)], options: [.fresh], examples: ["copy github"]
    ) { call in
        // Checked first, so that an HOTP code is not spent on nothing.
        let clipboards = Clipboard.available(on: call.host)
        guard !clipboards.isEmpty else { throw Clipboard.missing }
        let (entry, code, timed) = try call.takeCode()
        let used = try Clipboard.copy(code, toFirstWorking: clipboards, on: call.host)

        var facts = [timed.map { "It is good for \(max(0, ($0.end - call.clock.now).wholeSeconds)) s." }]
        if case .helper(let helper) = used, let delay = call.session.contents?.settings[.clipboardClear] {
            try Subprocess(
                call.host.executable, arguments: ["clear-clipboard", helper.name, String(delay.wholeSeconds)],
                environment: call.host.environment,
                descriptors: [try Subprocess.input(code.utf8), nil, nil], detached: true
            ).abandon()
            if helper.needs != "TMUX" { facts.append("The clipboard clears in \(DurationText.rough(delay)).") }
        }
        call.console.note(
            (["Copied the code for \(entry.label.shown) with \(used.name)."] + facts.compactMap { $0 }).joined(
                separator: " "))
    }

    /// The code to look for comes on standard input.
    static let clearClipboard: Command = Command(
        name: "clear-clipboard", topic: nil, summary: "Wait, then take a code off the clipboard",
        arguments: [Argument("HELPER"), Argument("SECONDS")]
    ) { call in
        let delay = try Call.number(call.arguments[1], called: "SECONDS", in: 1...Duration.days(1).wholeSeconds)
        guard let helper = Clipboard.helpers.first(where: { $0.name == call.arguments[0] }),
            let code = try call.host.input.readLine(limit: 64)
        else { throw Failure.usage("checkem runs this command itself") }
        ThisProcess.setName("checkem-clear")
        let alarm = try Alarm(.uptime)
        alarm.set(to: call.clock.uptime.sinceBoot + .seconds(delay))
        try alarm.descriptor.wait(until: nil)
        try Clipboard.clear(helper, ifHolding: String(utf8: code), on: call.host)
    }
}
