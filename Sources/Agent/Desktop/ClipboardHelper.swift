/// A program that reaches a clipboard, with its command line for each job.
package struct ClipboardHelper: Sendable {
    package let name: String
    /// The environment variable that shows that the program's display server is there.
    private let needs: String
    private let copy: [String]
    private let paste: [String]
    private let pasteImage: [String]?
    /// The command that clears the clipboard, or nil if copying nothing clears it.
    private let clear: [String]?
    /// The option that keeps a copy out of clipboard managers, in the versions whose help lists it.
    private var privacyOption: String?

    /// The command of checkem's own that waits, and then calls `clear`.
    package static let clearingCommand: String = "clear-clipboard"

    private static let sizeLimit: Int = 32 << 20

    /// The supported programs, best first.
    package static let all: [ClipboardHelper] = [
        ClipboardHelper(
            name: "wl-copy", needs: "WAYLAND_DISPLAY", copy: ["wl-copy", "--type", "text/plain"],
            paste: ["wl-paste", "--no-newline"], pasteImage: ["wl-paste", "--type", "image/png"],
            clear: ["wl-copy", "--clear"], privacyOption: "--sensitive"),
        ClipboardHelper(
            name: "xclip", needs: "DISPLAY", copy: ["xclip", "-selection", "clipboard"],
            paste: ["xclip", "-selection", "clipboard", "-o"],
            pasteImage: ["xclip", "-selection", "clipboard", "-t", "image/png", "-o"], clear: nil),
        ClipboardHelper(
            name: "xsel", needs: "DISPLAY", copy: ["xsel", "--clipboard", "--input"],
            paste: ["xsel", "--clipboard", "--output"], pasteImage: nil, clear: ["xsel", "--clipboard", "--clear"]),
        // tmux ignores OSC 52 from programs unless told otherwise, but `-w` has it send its own.
        // The buffer has no name, because tmux 3.5 does not paste a named one by default.
        ClipboardHelper(
            name: "tmux", needs: "TMUX", copy: ["tmux", "load-buffer", "-w", "-"],
            paste: ["tmux", "show-buffer"], pasteImage: nil,
            clear: ["tmux", "delete-buffer"]),
    ]

    /// Whether this is the desktop's clipboard. tmux has a buffer of its own.
    package var isDesktop: Bool { needs != "TMUX" }

    func isAvailable(on host: Host) -> Bool {
        host.variable(needs) != nil && Program(name, environment: host.environment) != nil
    }

    package func copy(_ text: String, on host: Host) throws {
        try Self.run(copy + privacyOptions(on: host), input: text, on: host)
    }

    /// Starts a process that clears the clipboard later. It is given only a fingerprint of what to look for.
    package func scheduleClearing(of contents: [UInt8], after delay: Duration, on host: Host) throws {
        try Subprocess.startHelper(
            host.executable, arguments: [Self.clearingCommand, name, String(delay.wholeSeconds)],
            environment: host.environment,
            descriptors: [try Subprocess.input(Self.fingerprint(of: contents).utf8), nil, nil])
    }

    /// Clears what has that fingerprint, and leaves whatever the user has copied since.
    package func clear(ifHolding fingerprint: String, on host: Host) throws {
        // tmux keeps a stack of buffers, and a later copy only covers ours.
        let buffers = isDesktop ? nil : try Self.output(of: ["tmux", "list-buffers", "-F", "#{buffer_name}"], on: host)
        let choices = buffers.map { String(utf8: $0).trimmed.components(separatedBy: "\n").map { ["-b", $0] } } ?? [[]]

        for choice in choices {
            let held = try? isDesktop ? contents(on: host) : Self.output(of: paste + choice, on: host)
            if held.map(Self.fingerprint) == fingerprint { try Self.run((clear ?? copy) + choice, input: "", on: host) }
        }
    }

    private static func fingerprint(of bytes: [UInt8]) -> String { String(bytes.stableHash) }

    /// A picture if the clipboard has one, and otherwise its text.
    package func contents(on host: Host) throws -> [UInt8] {
        let image = pasteImage.flatMap { try? Self.output(of: $0, on: host) }
        if let image, !image.isEmpty { return image }
        return try Self.output(of: paste, on: host)
    }

    private func privacyOptions(on host: Host) -> [String] {
        guard let privacyOption, let help = try? Self.output(of: [name, "--help"], on: host) else {
            return []
        }
        return String(utf8: help).contains(text: privacyOption) ? [privacyOption] : []
    }

    static func output(of command: [String], on host: Host) throws -> [UInt8] {
        let program = try program(command, on: host)
        let (bytes, status) = try program.output(limit: sizeLimit)
        try program.requireSuccess(status)
        return Array(bytes)
    }

    /// Runs a command with that input.
    /// A helper stays behind to serve the clipboard, so it gets none of our streams, or a pipeline would never end.
    private static func run(_ command: [String], input: String, on host: Host) throws {
        var program = try program(command, on: host)
        program.input = .bytes(SecretBytes(input.utf8))
        try program.requireSuccess(program.run().status)
    }

    private static func program(_ command: [String], on host: Host) throws -> Program {
        guard var program = Program(command[0], Array(command.dropFirst()), environment: host.environment) else {
            throw Clipboard.missing
        }
        program.timeLimit = .seconds(2)
        program.isDetached = true
        program.remedy = "check that it can reach your display"
        return program
    }
}
