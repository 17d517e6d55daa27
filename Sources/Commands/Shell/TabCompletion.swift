import CommandSyntax
import Platform
import Text

/// What one press of Tab does to the text before the cursor.
struct TabCompletion: Equatable {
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
            if case .words(let words) = offer { words } else {
                Self.paths(typed, files, foldersOnly: offer == .folders)
            }
        guard let first = candidates.first else { return nil }

        let shared = candidates.dropFirst().reduce(first) { shared, other in
            String(
                zip(shared, other).prefix { $0 == $1 || (offer != .files && String($0).folded == String($1).folded) }
                    .map(\.0))
        }
        guard candidates.count == 1 || (shared.count > typed.count && shared.folded.hasPrefix(typed.folded)) else {
            choices = candidates
            return
        }
        let isFinished = candidates.count == 1 && !(offer != .words(candidates) && first.hasSuffix("/"))
        let needsQuotes = ShellWords.escaped(shared, inside: nil) != shared
        let quote = words.openQuote ?? (needsQuotes ? "'" : nil)
        let mark = quote.map(String.init) ?? ""
        replacedCount = line.unicodeScalars.count - words.lastStart
        // Without this, a label that starts with a dash would be read as an option.
        let isOptionLike = shared.hasPrefix("-") && !typed.hasPrefix("-") && !words.finished.contains("--")
        replacement =
            (isOptionLike ? "-- " : "") + mark + ShellWords.escaped(shared, inside: quote)
            + (isFinished ? mark + " " : "")
    }

    /// The choices in as many columns as fit.
    func listing(columns: Int) -> [String] {
        let shown = choices.prefix(200)
        let width = (shown.map(\.width).max() ?? 0) + 2
        let rowCount = (shown.count - 1) / max(1, (columns - 1) / width) + 1
        let rows = (0..<rowCount).map { row in
            " "
                + stride(from: row, to: shown.count, by: rowCount)
                .map { shown[$0] + String(repeating: " ", count: width - shown[$0].width) }.joined().trimmed
        }
        return rows + (choices.count > shown.count ? [" and \((choices.count - shown.count).grouped) more"] : [])
    }

    private static func paths(_ typed: String, _ files: FileSystem, foldersOnly: Bool) -> [String] {
        let start = typed.components(separatedBy: "/").last ?? ""
        let folder = String(utf8: typed.utf8.dropLast(start.utf8.count))
        return ((try? files.calls.names(in: folder.nonEmpty ?? ".")) ?? [])
            .filter { $0.hasPrefix(start) && (start.hasPrefix(".") || !$0.hasPrefix(".")) && $0.harmless == $0 }
            .map { folder + $0 + (files.status(folder + $0)?.kind == .folder ? "/" : "") }
            .filter { !foldersOnly || $0.hasSuffix("/") }
    }
}
