import Agent
import Session
import Terminal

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

        let typed = words.last ?? ""
        let names = { agentNames(for: finished, on: call.host) }
        let offer = { (candidates: [String]) in ["words"] + replacements(for: candidates, typed: typed, bashLine) }

        let reply: [String] =
            switch Completion(after: finished, prefix: typed, names: names) {
            case .files: ["files"]
            case .folders: ["folders"]
            case .choices(let choices): offer(choices.map(\.word))
            case .account(let pool, _, let lead):
                offer(names().labels(in: pool, startingWith: String(typed.dropFirst(lead.count))).map { lead + $0 })
            }
        call.console.write(reply.joined(separator: "\n") + "\n")
    }

    /// The names that the agent knows. It never opens the vault, so it never asks for a passphrase.
    private func agentNames(for words: [String], on host: Host) -> Names {
        var path = (try? ParsedLine(words))?.globals.vault
        if let rest = path?.after(prefix: "~/"), let home = host.variable("HOME") { path = home + "/" + rest }
        return (try? VaultPlace(option: path, host: host).agent.names) ?? Names()
    }

    private func replacements(for candidates: [String], typed: String, _ bashLine: BashLine?) -> [String] {
        if let bashLine { return bashLine.replacements(for: candidates) }
        guard shell == "fish" else { return candidates }

        // fish drops a word whose accents differ from what was typed. A look-up ignores them, so the typed ones stay.
        return candidates.map { word in
            guard !word.lowercased().hasPrefix(typed.lowercased()), let rest = word.dropping(foldedPrefix: typed) else {
                return word
            }
            return typed + rest + "\t" + word
        }
    }
}

/// A line as bash sends it, which leaves both the splitting and the quoting to us.
private struct BashLine {
    private let line: ShellWords
    /// The start of the word, which readline keeps. It breaks words at colons and the like, and replaces only the rest.
    private let kept: String

    init(_ input: String, home: String?) {
        let (replaced, text) = input.cut(at: "\n") ?? ("", "")
        line = ShellWords(text, home: home)
        kept = ShellWords(String(utf8: text.utf8.dropLast(replaced.utf8.count))).last ?? ""
    }

    var words: [String] { line.finished + [line.last ?? ""] }

    func replacements(for candidates: [String]) -> [String] {
        candidates.compactMap { $0.dropping(foldedPrefix: kept) }.map { word in
            let text = ShellWords.escaped(word, inside: line.openQuote)

            // Readline closes an open quote, unless the text already ends in that character.
            guard let quote = line.openQuote, text.unicodeScalars.last == quote else { return text }
            return text + String(quote)
        }
    }
}

extension Names {
    /// The labels that start with `prefix`.
    /// bash, zsh and fish replace a word only with one that starts like it, so the middle of a label is not searched.
    fileprivate func labels(in pool: Suggestion.AccountPool, startingWith prefix: String) -> [String] {
        let labels =
            switch pool {
            case .present: accounts + aliases
            case .removed: removedAccounts
            case .all: accounts + removedAccounts
            }
        return AccountQuery(prefix).find(in: labels, by: .completion) { AccountQuery.Target(Label(parsing: $0)) }
    }
}

extension String {
    fileprivate func dropping(foldedPrefix start: String) -> String? {
        let wanted = start.folded
        return (0...count).first { String(prefix($0)).folded == wanted }.map { String(dropFirst($0)) }
    }
}
