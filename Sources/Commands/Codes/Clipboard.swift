import Encodings
import Failures
import Interchange
import Platform
import Text
import Time

/// A way to reach the user's clipboard.
enum Clipboard {
    /// A helper program, with its arguments for each job.
    struct Helper: Sendable {
        let name: String
        /// The variable that says its display server is there.
        let needs: String
        let copy: [String]
        let paste: [String]
        let pasteImage: [String]?
        /// Nil when copying nothing is the way to clear it.
        let clear: [String]?
        /// The option that keeps a copy out of clipboard managers, in the versions whose help lists it.
        var privacyOption: String?

        /// False for tmux, whose buffer is its own.
        var isDesktop: Bool { needs != "TMUX" }
    }

    case helper(Helper)
    /// Asks the terminal itself, with OSC 52. It works over SSH, but cannot be read back.
    case terminal(Terminal)

    private static let timeout: Duration = .seconds(2)

    static let helpers: [Helper] = [
        Helper(
            name: "wl-copy", needs: "WAYLAND_DISPLAY", copy: ["wl-copy", "--type", "text/plain"],
            paste: ["wl-paste", "--no-newline"],
            pasteImage: ["wl-paste", "--type", "image/png"], clear: ["wl-copy", "--clear"], privacyOption: "--sensitive"
        ),
        Helper(
            name: "xclip", needs: "DISPLAY", copy: ["xclip", "-selection", "clipboard"],
            paste: ["xclip", "-selection", "clipboard", "-o"],
            pasteImage: ["xclip", "-selection", "clipboard", "-t", "image/png", "-o"], clear: nil),
        Helper(
            name: "xsel", needs: "DISPLAY", copy: ["xsel", "--clipboard", "--input"],
            paste: ["xsel", "--clipboard", "--output"],
            pasteImage: nil, clear: ["xsel", "--clipboard", "--clear"]),
        // tmux ignores OSC 52 from programs unless told otherwise, but `-w` has it send its own.
        Helper(
            name: "tmux", needs: "TMUX", copy: ["tmux", "load-buffer", "-w", "-b", "checkem", "-"],
            paste: ["tmux", "save-buffer", "-b", "checkem", "-"], pasteImage: nil,
            clear: ["tmux", "delete-buffer", "-b", "checkem"]),
    ]

    static let missing: Failure = Failure(
        "there is no clipboard here", remedy: "install wl-clipboard (Wayland) or xclip (X11), or use `checkem code`")

    /// Best first.
    static func available(on host: Host) -> [Clipboard] {
        let programs = helpers.filter {
            host.variable($0.needs) != nil && Subprocess.find($0.name, environment: host.environment) != nil
        }
        let isRemote = ["SSH_TTY", "SSH_CONNECTION", "SSH_CLIENT", "TMUX"].contains { host.variable($0) != nil }
        let terminal = isRemote && host.variable("TERM") != "dumb" ? host.terminal() : nil
        return programs.map(Clipboard.helper) + (terminal.map { [.terminal($0)] } ?? [])
    }

    var name: String { if case .helper(let helper) = self { helper.name } else { "the terminal (OSC 52)" } }

    /// Returns the one that took it. A variable can outlive its display, so a failure is not the end.
    static func copy(_ text: String, toFirstWorking clipboards: [Clipboard], on host: Host) throws -> Clipboard {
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
            try Self.run(helper.copy + Self.privacyOptions(of: helper, on: host), input: text, on: host)
        case .terminal(let terminal):
            try terminal.descriptor.write("\u{1B}]52;c;\(BinaryText.base64.text(text.utf8))\u{7}")
        }
    }

    private static func privacyOptions(of helper: Helper, on host: Host) -> [String] {
        guard let option = helper.privacyOption,
            let help = try? output(of: [helper.name, "--help"], limit: 1 << 16, on: host)
        else { return [] }
        return String(utf8: help).contains(text: option) ? [option] : []
    }

    /// Leaves the clipboard alone if the user has copied something else since.
    static func clear(_ helper: Helper, ifHolding text: String, on host: Host) throws {
        guard try output(of: helper.paste, limit: 64, on: host).elementsEqual(text.utf8) else { return }
        try run(helper.clear ?? helper.copy, input: "", on: host)
    }

    /// A picture if the clipboard has one, and otherwise its text.
    static func contents(on host: Host) throws -> [UInt8] {
        let readable = available(on: host).compactMap {
            if case .helper(let helper) = $0, helper.isDesktop { helper } else { nil }
        }
        guard let helper = readable.first else {
            throw Failure(
                "there is no clipboard to read here",
                remedy: "install wl-clipboard or xclip, or run `checkem add` alone and paste")
        }

        let image = helper.pasteImage.flatMap { try? output(of: $0, limit: Source.sizeLimit, on: host) }
        if let image, !image.isEmpty { return image }
        return try output(of: helper.paste, limit: Source.sizeLimit, on: host)
    }

    private static func output(of command: [String], limit: Int, on host: Host) throws -> [UInt8] {
        let (child, output) = try Subprocess.reading(
            try path(of: command, on: host), arguments: Array(command.dropFirst()), environment: host.environment,
            detached: true)
        let bytes: [UInt8]

        do {
            bytes = try output.readAll(limit: limit, timeout: timeout)
        } catch {
            child.kill()
            throw error == .timedOut ? hung(command) : error.failure(to: "read the clipboard")
        }

        try finish(child, command)
        return bytes
    }

    /// A helper stays behind to serve the clipboard, so it must not inherit our output, or a pipeline would never end.
    private static func run(_ command: [String], input: String, on host: Host) throws {
        let child = try Subprocess(
            try path(of: command, on: host), arguments: Array(command.dropFirst()), environment: host.environment,
            descriptors: [try Subprocess.input(input.utf8), nil, nil], detached: true)
        try finish(child, command)
    }

    private static func finish(_ child: Subprocess, _ command: [String]) throws {
        guard let status = try? child.wait(until: Deadline(in: timeout)) else { throw hung(command) }
        guard status == 0 else {
            throw Failure("\(command[0]) failed with status \(status)", remedy: "check that it can reach your display")
        }
    }

    private static func hung(_ command: [String]) -> Failure {
        Failure(
            "\(command[0]) timed out after \(DurationText.rough(timeout))",
            remedy: "check that it can reach your display")
    }

    private static func path(of command: [String], on host: Host) throws -> String {
        guard let path = Subprocess.find(command[0], environment: host.environment) else { throw missing }
        return host.files.resolved(path.folder) + "/" + command[0]
    }
}
