import Agent
import Terminal

/// Where a code goes. It is settled before the code is asked for, so that an HOTP code is not spent on nothing.
package enum Delivery {
    case output(asJSON: Bool)
    /// The first of these clipboards that works.
    case clipboard([Clipboard])
    /// Typed keystrokes, or the clipboards if the desktop turns out not to allow typing.
    case keyboard(Typist, orElse: [Clipboard])

    /// A function of the caller's, which puts the code where it belongs.
    case caller((HandedCode) throws -> Void)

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
    package static func keyboard(for session: Session) throws(Failure) -> Delivery {
        let clipboards = Clipboard.available(on: session.host)
        guard let obstacle = Typist.obstacle(on: session.host) else {
            return .keyboard(try Typist(on: session.host), orElse: clipboards)
        }
        guard !clipboards.isEmpty else { throw Failure(obstacle, remedy: "install wl-clipboard, and it is copied") }

        session.console.warn(Failure(obstacle + ", so it is copied instead"))
        return .clipboard(clipboards)
    }

    /// The delivery as one word: print, copy or type.
    package var verb: String {
        switch self {
        case .output: "print"
        case .clipboard: "copy"
        case .keyboard, .caller: "type"
        }
    }

    package func deliver(_ code: HandedCode, in session: Session) throws -> Receipt {
        let account = code.entry.label.shown + (code.entry.generator.offsetMark.map { " (\($0))" } ?? "")
        let life =
            code.timed.map { ["It is good for \(max(0, ($0.end - session.host.clock.now).wholeSeconds)) s."] } ?? []

        switch self {
        case .output(let asJSON):
            try print(code, asJSON: asJSON, on: session.console)
            return Receipt(place: .output, sentences: [])
        case .caller(let take):
            try take(code)
            return Receipt(place: .output, sentences: [])
        case .keyboard(let typist, let clipboards):
            do {
                try typist.type(code.text)
            } catch  where !clipboards.isEmpty {
                session.console.warn(Failure(Failure(reporting: error).problem + ", so the code is copied instead"))
                return try Delivery.clipboard(clipboards).deliver(code, in: session)
            }
            return Receipt(place: .keyboard, sentences: ["Typed the code for \(account) with \(typist.name)."] + life)
        case .clipboard(let clipboards):
            let clipboard = try Clipboard.copy(code.text, toFirstWorking: clipboards, on: session.host)
            session.copied = code.timed.map { ($0, code.entry.generator) }
            guard case .helper(let helper) = clipboard else {
                let sent = "Sent the code for \(account) to your terminal, for its clipboard."
                return Receipt(place: .terminal, sentences: [sent] + life + tmuxAdvice(session))
            }

            let clearing = try scheduleClearing(of: code, with: helper, host: session.host)
            let copied = "Copied the code for \(account) with \(clipboard.name)."
            return Receipt(place: .clipboard, sentences: [copied] + life + clearing)
        }
    }

    private func print(_ code: HandedCode, asJSON: Bool, on console: Console) throws {
        if asJSON {
            console.print(json: code.contents.catalogue.json(code.entry, code: code.timed, text: code.text))
        } else {
            console.print(Styled(code.text))
            if let mark = code.entry.generator.offsetMark { console.note("(\(mark))", .caution) }
        }
        try console.flush()
    }

    /// Advice on tmux's clipboard setting, given only once.
    ///
    /// Nothing tells whether the terminal took the code, or whether a tmux is in between.
    private func tmuxAdvice(_ session: Session) -> [String] {
        let isFirstTime = try? session.agent.holders.makeMark("tmux-advised")
        return isFirstTime == false ? [] : ["If that runs in tmux, it needs `set -g set-clipboard on`."]
    }

    private func scheduleClearing(of code: HandedCode, with helper: ClipboardHelper, host: Host) throws
        -> [String]
    {
        guard let delay = code.contents.settings[.clipboardClear] else { return [] }

        try helper.scheduleClearing(of: Array(code.text.utf8), after: delay, on: host)
        return helper.isDesktop ? ["The clipboard clears in \(DurationText.rough(delay))."] : []
    }
}
