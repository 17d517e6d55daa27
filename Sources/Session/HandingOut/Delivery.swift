import Accounts
import Agent
import Support
import Terminal
import Vault

/// Where a code goes. It is settled before the code is asked for, so that an HOTP code is not spent on nothing.
package enum Delivery {
    case output(asJSON: Bool)
    /// The first of these clipboards that works.
    case clipboard([Clipboard])
    /// Typed keystrokes, or the clipboards if the desktop turns out not to allow typing.
    case keyboard(Typist, orElse: [Clipboard])

    /// Where a code went, and the sentences that say so. Only the first names the account.
    package struct Receipt {
        /// Where the code was sent. A terminal does not confirm, so it may not have taken the code.
        package enum Place { case output, clipboard, terminal, keyboard }

        package let place: Place
        package let sentences: [String]

        package var text: String { sentences.joined(separator: " ") }
    }

    package static func clipboard(on host: Host) throws(Failure) -> Delivery {
        let clipboards = Clipboard.available(on: host)
        guard !clipboards.isEmpty else { throw Clipboard.missing }
        return .clipboard(clipboards)
    }

    /// Delivery by typing. Where typing is known not to work, it warns and falls back to the clipboard.
    package static func keyboard(for access: VaultAccess) throws(Failure) -> Delivery {
        let clipboards = Clipboard.available(on: access.host)
        guard let obstacle = Typist.obstacle(on: access.host) else {
            return .keyboard(try Typist(on: access.host), orElse: clipboards)
        }
        guard !clipboards.isEmpty else { throw Failure(obstacle, remedy: "install wl-clipboard, and it is copied") }

        access.console.warn(Failure(obstacle + ", so it is copied instead"))
        return .clipboard(clipboards)
    }

    /// The delivery as one word: print, copy or type.
    package var verb: String {
        switch self {
        case .output: "print"
        case .clipboard: "copy"
        case .keyboard: "type"
        }
    }

    package func deliver(_ answer: CodeRequest.Answer, with access: VaultAccess) throws -> Receipt {
        let account = answer.entry.label.shown + (answer.entry.generator.offsetMark.map { " (\($0))" } ?? "")
        let life =
            answer.timed.map { ["It is good for \(max(0, ($0.end - access.host.clock.now).wholeSeconds)) s."] } ?? []

        switch self {
        case .output(let asJSON):
            try print(answer, asJSON: asJSON, on: access.console)
            return Receipt(place: .output, sentences: [])
        case .keyboard(let typist, let clipboards):
            do {
                try typist.type(answer.text)
            } catch  where !clipboards.isEmpty {
                access.console.warn(Failure(Failure(reporting: error).problem + ", so the code is copied instead"))
                return try Delivery.clipboard(clipboards).deliver(answer, with: access)
            }
            return Receipt(place: .keyboard, sentences: ["Typed the code for \(account) with \(typist.name)."] + life)
        case .clipboard(let clipboards):
            let clipboard = try Clipboard.copy(answer.text, toFirstWorking: clipboards, on: access.host)
            answer.noteCopied(in: access.session)
            guard case .helper(let helper) = clipboard else {
                let sent = "Sent the code for \(account) to your terminal, for its clipboard."
                return Receipt(place: .terminal, sentences: [sent] + life + tmuxAdvice(access))
            }

            let clearing = try scheduleClearing(of: answer, with: helper, host: access.host)
            let copied = "Copied the code for \(account) with \(clipboard.name)."
            return Receipt(place: .clipboard, sentences: [copied] + life + clearing)
        }
    }

    private func print(_ answer: CodeRequest.Answer, asJSON: Bool, on console: Console) throws {
        if asJSON {
            console.print(json: answer.contents.catalogue.json(answer.entry, code: answer.timed, text: answer.text))
        } else {
            console.print(Styled(answer.text))
            if let mark = answer.entry.generator.offsetMark { console.note("(\(mark))", .caution) }
        }
        try console.flush()
    }

    /// Advice on tmux's clipboard setting, given only once.
    ///
    /// Nothing tells whether the terminal took the code, or whether a tmux is in between.
    private func tmuxAdvice(_ access: VaultAccess) -> [String] {
        let isFirstTime = try? access.place.agent.holders.isFirstTime(for: "tmux-advised")
        return isFirstTime == false ? [] : ["If that runs in tmux, it needs `set -g set-clipboard on`."]
    }

    private func scheduleClearing(of answer: CodeRequest.Answer, with helper: ClipboardHelper, host: Host) throws
        -> [String]
    {
        guard let delay = answer.contents.settings[.clipboardClear] else { return [] }

        try helper.scheduleClearing(of: Array(answer.text.utf8), after: delay, on: host)
        return helper.isDesktop ? ["The clipboard clears in \(DurationText.rough(delay))."] : []
    }
}
