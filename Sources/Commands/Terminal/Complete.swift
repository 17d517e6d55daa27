import CommandSyntax
import Drawing
import Platform
import PromptAgent
import Text

/// Serves the scripts in completions/. The line comes on standard input, because it may hold a key.
///
/// From zsh and fish it is the words, one a line, ending with the one being typed. From bash it is the part
/// of the word that readline will replace, and then the raw line. The reply is `words`, `files` or `folders`,
/// and then the words.
struct CompleteLine: Command {
    static let about: About = About(
        "complete-line", topic: nil, summary: "List what can come next on a command line")

    @Argument("SHELL") private var shell: String

    func run(_ call: Call) throws {
        let input = String(utf8: try call.host.input.readAll(limit: 65_536))
        let bashLine = shell == "bash" ? BashLine(input, home: call.host.variable("HOME")) : nil
        let words = bashLine?.words ?? input.components(separatedBy: "\n")
        let finished = Array(words.dropFirst().dropLast())

        let completion = Completion(after: finished, prefix: words.last ?? "") { call.agentNames(forLine: finished) }
        let reply =
            switch completion {
            case .files: ["files"]
            case .folders: ["folders"]
            case .words(let candidates): ["words"] + (bashLine?.replacements(for: candidates) ?? candidates)
            }
        call.console.write(reply.joined(separator: "\n") + "\n")
    }
}

/// A line as bash sends it, which leaves both the splitting and the quoting to us.
private struct BashLine {
    private let line: ShellWords
    /// Readline breaks words at colons and the like, and keeps what stands before the break.
    private let kept: String

    init(_ input: String, home: String?) {
        let (replaced, text) = input.cut(at: "\n") ?? ("", "")
        line = ShellWords(text, home: home)
        kept = ShellWords(String(utf8: text.utf8.dropLast(replaced.utf8.count))).last ?? ""
    }

    var words: [String] { line.finished + [line.last ?? ""] }

    func replacements(for candidates: [String]) -> [String] {
        candidates.compactMap { $0.dropping(foldedPrefix: kept) }.map { ShellWords.escaped($0, inside: line.openQuote) }
    }
}

extension Call {
    /// Never opens the vault, so it never asks for a passphrase.
    fileprivate func agentNames(forLine words: [String]) -> Names {
        var path = (try? ParsedLine(words))?.globals.vault
        if let rest = path?.after(prefix: "~/"), let home = host.variable("HOME") { path = home + "/" + rest }
        return (try? VaultPlace(option: path, host: host).agent.names) ?? Names()
    }
}

extension String {
    fileprivate func dropping(foldedPrefix start: String) -> String? {
        let wanted = start.folded
        return (0...count).first { String(prefix($0)).folded == wanted }.map { String(dropFirst($0)) }
    }
}
