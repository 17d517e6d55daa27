/// A way to reach the user's clipboard.
package enum Clipboard {
    case helper(ClipboardHelper)
    /// Asks the terminal itself, with OSC 52. It works over SSH, but cannot be read back.
    case terminal(Terminal)

    package static let missing: Failure = Failure(
        "there is no clipboard here", remedy: "install wl-clipboard (Wayland) or xclip (X11), or use `checkem code`")

    /// The clipboards that are available, best first.
    package static func available(on host: Host) -> [Clipboard] {
        let helpers = ClipboardHelper.all.filter { $0.isAvailable(on: host) }
        let desktop = helpers.filter(\.isDesktop).map(Clipboard.helper)
        let tmux = helpers.first { !$0.isDesktop }

        // Linux's own console has no clipboard.
        let hasClipboard = !["dumb", "linux"].contains(host.variable("TERM") ?? "dumb")
        let terminal = hasClipboard ? host.terminal() : nil
        let throughTerminal = [tmux.map(Clipboard.helper), terminal.map(Clipboard.terminal)].compactMap { $0 }

        // Over SSH, the desktop's clipboard is on a machine that the user is not at.
        return !desktop.isEmpty && isRemote(host, tmux: tmux) ? throughTerminal + desktop : desktop + throughTerminal
    }

    /// Whether the user has come in over SSH. A pane's variables are as old as the pane, so tmux is asked.
    private static func isRemote(_ host: Host, tmux: ClipboardHelper?) -> Bool {
        let name = "SSH_CONNECTION"
        let answer = tmux.flatMap { _ in try? ClipboardHelper.output(of: ["tmux", "show-environment", name], on: host) }
        return answer?.starts(with: name.utf8) ?? (host.variable(name) != nil)
    }

    package var name: String { if case .helper(let helper) = self { helper.name } else { "the terminal (OSC 52)" } }

    /// Copies the text, and returns the clipboard that took it.
    /// An environment variable can outlive its display, so after a failure the next one is tried.
    package static func copy(_ text: String, toFirstWorking clipboards: [Clipboard], on host: Host) throws -> Clipboard
    {
        var firstError: (any Error)?
        for clipboard in clipboards {
            do {
                try clipboard.copy(text, on: host)
                return clipboard
            } catch {
                firstError = firstError ?? error
            }
        }
        throw firstError ?? missing
    }

    private func copy(_ text: String, on host: Host) throws {
        switch self {
        case .helper(let helper):
            try helper.copy(text, on: host)
        case .terminal(let terminal):
            try terminal.descriptor.write("\u{1B}]52;c;\(BinaryText.base64.text(text.utf8))\u{7}")
        }
    }

    /// The program that can read the desktop's clipboard.
    package static func reader(on host: Host) throws(Failure) -> ClipboardHelper {
        guard let helper = ClipboardHelper.all.first(where: { $0.isDesktop && $0.isAvailable(on: host) }) else {
            throw Failure(
                "there is no clipboard to read here",
                remedy: "install wl-clipboard or xclip, or run `checkem add` alone and paste")
        }
        return helper
    }
}
