import Support
import TestSupport

/// A program on a real pseudo-terminal, as tmux shows it.
struct Pane {
    static let passphrasePrompt = "checkem passphrase:"
    static let recoveryCodesQuestion = "Did the site give you recovery codes to keep? [y/N]"
    static let lockedPrompt = "(locked) checkem passphrase:"

    let home: Sandbox
    let name = "pane" + BinaryText.hex.text(randomBytes(4))

    init(_ command: String, in home: Sandbox, columns: Int = 100, rows: Int = 60) throws {
        self.home = home
        try tmux("new-session", "-d", "-s", name, "-x", String(columns), "-y", String(rows), command)
    }

    /// A bash whose prompt shows the last status.
    static func bash(in home: Sandbox, columns: Int = 100, rows: Int = 60) throws -> Pane {
        let pane = try Pane("env PS1='[$?]$ ' bash --norc", in: home, columns: columns, rows: rows)
        try pane.wait(forLastLine: "[0]$")
        return pane
    }

    @discardableResult
    func tmux(_ words: String...) throws -> String {
        try home.run(["tmux", "-u", "-S", home.path + "/tmux", "-f", "/dev/null"] + words).output
    }

    func type(_ text: String, _ keys: String...) throws {
        // tmux takes a final semicolon for the end of its own command.
        if !text.isEmpty { try tmux("send-keys", "-t", name, "-l", "--", text.hasSuffix(";") ? text + " " : text) }
        for key in keys { try tmux("send-keys", "-t", name, key) }
    }

    /// `marked` sends the marks of bracketed paste, if the program has asked for them.
    func paste(_ text: String, marked: Bool) throws {
        try tmux("load-buffer", "-b", name, home.write("paste-" + name, text))
        try tmux("paste-buffer", marked ? "-dp" : "-d", "-b", name, "-t", name)
    }

    var screen: String { ((try? tmux("capture-pane", "-p", "-J", "-t", name)) ?? "").trimmed }
    /// The screen and the scrollback, with no spaces, since a code is drawn in groups.
    var everything: String {
        ((try? tmux("capture-pane", "-p", "-J", "-S", "-", "-t", name)) ?? "").replacingOccurrences(of: " ", with: "")
    }

    var lastLine: String { screen.components(separatedBy: "\n").last?.trimmed ?? "" }

    /// The row that the cursor is on, up to the cursor. Every character on it has to be one column wide.
    var beforeCursor: String {
        let place = ((try? tmux("display", "-p", "-t", name, "#{cursor_x} #{cursor_y}")) ?? "").trimmed.cut(at: " ")
        let row =
            (try? tmux("capture-pane", "-p", "-S", place?.after ?? "", "-E", place?.after ?? "", "-t", name)) ?? ""
        return String(
            (row.withoutFinal("\n") + String(repeating: " ", count: 200)).prefix(Int(place?.before ?? "") ?? 0))
    }

    func wait(beforeCursor text: String) throws {
        try eventually("the cursor came after \(text), not \(beforeCursor):\n\(screen)") { beforeCursor == text }
    }

    /// Waits until the screen shows this and nothing else.
    func wait(forScreen lines: String...) throws {
        try eventually("the screen was \(lines):\n\(screen)") {
            screen.components(separatedBy: "\n").map { $0.withoutFinal(" ") } == lines
        }
    }

    func wait(for text: String) throws {
        try eventually("the screen showed \(text):\n\(screen)") { screen.contains(text: text) }
    }

    func wait(forLastLine text: String) throws {
        try eventually("the last line was \(text):\n\(screen)") { lastLine == text }
    }

    /// Runs a line in a shell of any kind, and waits for the prompt after it.
    func enter(_ line: String, expecting prompt: String) throws {
        try type(line, "Enter")
        try wait(forLastLine: prompt)
    }
}

extension String {
    func occurrences(of text: String) -> Int { cut(at: text).map { 1 + $0.after.occurrences(of: text) } ?? 0 }
}
