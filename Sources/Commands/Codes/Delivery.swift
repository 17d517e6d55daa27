import Drawing
import Failures
import OneTimeCodes
import Platform
import Text
import Time
import VaultStore

/// Where a code goes. It is settled before the code is asked for, so that an HOTP code is not spent on nothing.
enum Delivery {
    case output
    /// Best first.
    case clipboard([Clipboard])
    case keyboard(Typist)

    static func clipboard(on host: Host) throws(Failure) -> Delivery {
        let clipboards = Clipboard.available(on: host)
        guard !clipboards.isEmpty else { throw Clipboard.missing }
        return .clipboard(clipboards)
    }

    /// What it does, in a word.
    var verb: String {
        switch self {
        case .output: "print"
        case .clipboard: "copy"
        case .keyboard: "type"
        }
    }

    /// Returns the sentences that say what was done. Only the first names the account.
    func deliver(_ answer: CodeRequest.Answer, call: Call) throws -> [String] {
        let account = answer.entry.label.shown + (answer.entry.generator.offsetMark.map { " (\($0))" } ?? "")
        let life = answer.timed.map { ["It is good for \(max(0, ($0.end - call.clock.now).wholeSeconds)) s."] } ?? []

        switch self {
        case .output:
            try print(answer, call: call)
            return []
        case .keyboard(let typist):
            try typist.type(answer.text, on: call.host)
            return ["Typed the code for \(account) with \(typist.name)."] + life
        case .clipboard(let clipboards):
            let clipboard = try Clipboard.copy(answer.text, toFirstWorking: clipboards, on: call.host)
            let clearing = try scheduleClearing(of: answer, on: clipboard, host: call.host)
            return ["Copied the code for \(account) with \(clipboard.name)."] + life + clearing
        }
    }

    private func print(_ answer: CodeRequest.Answer, call: Call) throws {
        if call.wantsJSON {
            call.console.print(
                json: answer.contents.catalogue.json(answer.entry, code: answer.timed, text: answer.text))
        } else {
            call.console.print(Styled(answer.text))
            if let mark = answer.entry.generator.offsetMark { call.console.note("(\(mark))", .caution) }
        }
        try call.console.flush()
    }

    private func scheduleClearing(of answer: CodeRequest.Answer, on clipboard: Clipboard, host: Host) throws -> [String]
    {
        guard case .helper(let helper) = clipboard, let delay = answer.contents.settings[.clipboardClear] else {
            return []
        }

        try ClearClipboard.schedule(answer.text, on: helper, after: delay, host: host)
        return helper.isDesktop ? ["The clipboard clears in \(DurationText.rough(delay))."] : []
    }
}
