import Basics
import CommandSyntax
import Platform

/// What one press of Tab does to the text before the cursor.
struct TabCompletion: Equatable {
    private static let mostListed: Int = 200

    /// How many scalars before the cursor give way to `replacement`.
    var replacedCount: Int = 0
    var replacement: String = ""
    /// To be listed, when there are several and nothing more to fill in.
    var choices: [String] = []

    /// Nil when nothing fits.
    init?(
        line: String, files: FileSystem, home: String?,
        completion: (_ finished: [String], _ prefix: String) -> Completion
    ) {
        let words = ShellWords(line, home: home)
        let typed = words.last ?? ""
        let offer = completion(words.finished, typed)
        let candidates =
            switch offer {
            case .words(let words): words
            case .files, .folders: Self.paths(typed, files, foldersOnly: offer == .folders)
            }
        guard !candidates.isEmpty else { return nil }

        let shared = Self.commonStart(of: candidates, folding: offer != .files)
        let addsSomething = shared.count > typed.count && shared.folded.hasPrefix(typed.folded)
        guard candidates.count == 1 || addsSomething else {
            choices = candidates
            return
        }

        let isFolder = offer != .words(candidates) && shared.hasSuffix("/")
        replacedCount = line.unicodeScalars.count - words.lastStart
        replacement = Self.text(typing: shared, endOf: words, isFinished: candidates.count == 1 && !isFolder)
    }

    /// The choices in as many columns as fit.
    func listing(columns: Int) -> [String] {
        let shown = choices.prefix(Self.mostListed)
        let width = (shown.map(\.width).max() ?? 0) + 2
        let columnCount = max(1, (columns - 1) / width)
        let rowCount = (shown.count + columnCount - 1) / columnCount

        var rows = (0..<rowCount).map { row in
            let cells = stride(from: row, to: shown.count, by: rowCount).map { shown[$0] }
            return " " + cells.map { $0 + String(repeating: " ", count: width - $0.width) }.joined().trimmed
        }
        if choices.count > shown.count { rows.append(" and \((choices.count - shown.count).grouped) more") }
        return rows
    }

    /// Spelled as the first candidate has it.
    private static func commonStart(of candidates: [String], folding: Bool) -> String {
        candidates.dropFirst().reduce(candidates.first ?? "") { shared, other in
            let alike = zip(shared, other).prefix { ours, theirs in
                ours == theirs || (folding && String(ours).folded == String(theirs).folded)
            }
            return String(shared.prefix(alike.count))
        }
    }

    /// What has to stand in place of the last word for the shell to read `word` there.
    private static func text(typing word: String, endOf words: ShellWords, isFinished: Bool) -> String {
        let needsQuotes = ShellWords.escaped(word, inside: nil) != word
        let quote = words.openQuote ?? (needsQuotes ? "'" : nil)
        let mark = quote.map(String.init) ?? ""

        // Without the dashes, a label that starts with one would be read as an option.
        let isOptionLike = word.hasPrefix("-") && words.last?.hasPrefix("-") != true && !words.finished.contains("--")
        let opening = (isOptionLike ? "-- " : "") + mark
        let closing = isFinished ? mark + " " : ""
        return opening + ShellWords.escaped(word, inside: quote) + closing
    }

    private static func paths(_ typed: String, _ files: FileSystem, foldersOnly: Bool) -> [String] {
        let start = typed.components(separatedBy: "/").last ?? ""
        let folder = String(utf8: typed.utf8.dropLast(start.utf8.count))
        return ((try? files.calls.names(in: folder.nonEmpty ?? ".")) ?? [])
            .filter { $0.hasPrefix(start) && (start.hasPrefix(".") || !$0.hasPrefix(".")) && $0.sanitized == $0 }
            .map { folder + $0 + (files.status(folder + $0)?.kind == .folder ? "/" : "") }
            .filter { !foldersOnly || $0.hasSuffix("/") }
    }
}
