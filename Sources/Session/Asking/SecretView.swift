import Formats
import Terminal

/// The one way that a lasting secret is shown on a terminal. It leaves nothing on the screen or in the scrollback.
///
/// It stays until Enter. A lock, the idle lock or Ctrl-C ends it with an error.
package struct SecretView {
    private typealias Size = (columns: Int, rows: Int)

    private let session: Session
    private let screen: Terminal
    private var display: Display { session.console.display }

    /// Nil unless the results go to a terminal.
    package init?(_ session: Session) {
        guard let screen = session.console.display.terminal else { return nil }
        self.session = session
        self.screen = screen
    }

    package func show(_ lines: [Styled]) throws {
        // A terminal that cannot erase more than the cursor's row is shown one row at a time.
        if !display.canRedraw { session.console.note("One line at a time: Enter shows the next, and q closes.") }

        try run(turningWithEnter: !display.canRedraw) { size in
            display.pages(of: lines, size: display.canRedraw ? (size.columns, size.rows - 1) : (size.columns - 1, 1))
        }
    }

    /// Shows the codes one after another.
    package func show(_ codes: [QRCode]) throws {
        guard display.canRedraw else {
            throw Failure("this terminal cannot erase a QR code again", remedy: "write a file with --output")
        }
        try run(turningWithEnter: true) { size in
            try codes.map { try display.drawing(of: $0, within: (size.columns, size.rows - 1)) }
        }
    }

    /// `layOut` gives the pages for a size of screen. If it throws, its error is shown until the size changes.
    private func run(turningWithEnter: Bool, layOut: @escaping (Size) throws -> [String]) throws {
        try session.console.flush()
        let keyboard = session.host.terminal() ?? screen
        let turnPages = { try self.turnPages(with: keyboard, turningWithEnter: turningWithEnter, layOut: layOut) }

        try session.listeningForLock {
            try display.canRedraw ? screen.withFullScreen(turnPages) : screen.withOneRow(turnPages)
        }
    }

    private func turnPages(with keyboard: Terminal, turningWithEnter: Bool, layOut: (Size) throws -> [String]) throws {
        // A second Enter after the passphrase must not close it unseen.
        keyboard.discardInput()
        var events = EventLoop(keyboard: keyboard.descriptor, session: session, clock: session.host.clock)
        var pages = Result { try layOut(screen.size) }
        var index = 0
        var drawn: String?

        while true {
            let count = (try? pages.get().count) ?? 1
            index = max(0, min(index, count - 1))
            let text = drawing(of: pages, at: index, turningWithEnter: turningWithEnter)
            if text != drawn { try screen.descriptor.write(text) }
            drawn = text

            switch events.next() {
            case .locked(let reason):
                throw Failure("the view was closed. " + reason.withoutFinal("."), status: .passphrase)
            case .interrupted, .key(.endOfInput): throw Failure.interrupted
            case .tick: continue
            case .resized, .resumed:
                pages = Result { try layOut(screen.size) }
                drawn = nil
            case .key(let key):
                switch ScreenKey(key) {
                case .enter where turningWithEnter && index + 1 < count, .character(" "), .down, .pageDown: index += 1
                case .character("b"), .up, .pageUp: index -= 1
                case .enter, .escape, .controlD, .character("q"):
                    _ = try pages.get()
                    guard turningWithEnter, index + 1 < count else { return }
                    throw Failure("it was closed at \(index + 1) of \(count)", remedy: "run it again to see the rest")
                default: continue
                }
            }
        }
    }

    private func drawing(of pages: Result<[String], any Error>, at index: Int, turningWithEnter: Bool) -> String {
        let page: String
        var footer = "Enter closes this, and leaves nothing behind."
        switch pages {
        case .success(let pages):
            page = pages.isEmpty ? "" : pages[index]
            let next =
                index + 1 == pages.count
                ? "Enter closes" : turningWithEnter ? "Enter shows the next" : "Space shows the next, Enter closes"
            if pages.count > 1 { footer = "\(index + 1) of \(pages.count). \(next), b goes back." }
        case .failure(let error):
            let problem = Failure(reporting: error).problem.capitalizedFirst
            page = display.wrap(problem + ". Enlarge the window, or make the text smaller.").joined(separator: "\r\n")
        }
        guard display.canRedraw else { return screen.eraseRow + page }

        // With the cursor at the top, a window that shrinks loses the bottom rows, and scrolls none away.
        let lastRow = Styled(footer, .dim).cut(to: screen.size.columns - 1, ellipsis: display.ellipsis)
        return Terminal.eraseScreen + page + "\u{1B}[\(screen.size.rows)H" + display.render(lastRow) + "\u{1B}[H"
    }
}
