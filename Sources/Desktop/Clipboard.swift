import Basics
import Platform

/// A way to reach the user's clipboard.
package enum Clipboard {
    case helper(ClipboardHelper)
    /// Asks the terminal itself, with OSC 52. It works over SSH, but cannot be read back.
    case terminal(Terminal)

    package static let missing: Failure = Failure(
        "there is no clipboard here", remedy: "install wl-clipboard (Wayland) or xclip (X11), or use `checkem code`")

    /// The clipboards that are available, best first.
    package static func available(on host: Host) -> [Clipboard] {
        let programs = ClipboardHelper.all.filter { $0.isAvailable(on: host) }
        let isRemote = ["SSH_TTY", "SSH_CONNECTION", "SSH_CLIENT", "TMUX"].contains { host.variable($0) != nil }
        let terminal = isRemote && host.variable("TERM") != "dumb" ? host.terminal() : nil
        return programs.map(Clipboard.helper) + (terminal.map { [.terminal($0)] } ?? [])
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

    /// A picture if the desktop's clipboard has one, and otherwise its text.
    package static func contents(limit: Int, on host: Host) throws -> [UInt8] {
        guard let helper = ClipboardHelper.all.first(where: { $0.isDesktop && $0.isAvailable(on: host) }) else {
            throw Failure(
                "there is no clipboard to read here",
                remedy: "install wl-clipboard or xclip, or run `checkem add` alone and paste")
        }
        return try helper.contents(limit: limit, on: host)
    }
}
