/// A site's recovery codes, which are the lines of a note that read `[ ] CODE`, or `[x] CODE` once used.
package struct RecoveryCodes {
    private static let unusedMark: String = "[ ] "
    private static let usedMark: String = "[x] "

    private let lines: [String]

    package init(in note: String) { lines = note.isEmpty ? [] : note.components(separatedBy: "\n") }

    package var unused: [String] { lines.compactMap(Self.unusedCode) }
    package var used: [String] { lines.compactMap(Self.usedCode) }

    /// The note with these codes after it. One that it has already is left as it is, used or not.
    package func adding(_ codes: [String]) -> String {
        var known = Set(unused + used)
        let new = codes.compactMap(\.trimmed.nonEmpty).compactMap { line -> String? in
            let marked = Self.unusedCode(in: line) ?? Self.usedCode(in: line)
            guard known.insert(marked ?? line).inserted else { return nil }
            return marked == nil ? Self.unusedMark + line : line
        }
        return (lines + new).joined(separator: "\n")
    }

    /// The note with a mark on each code that `isUsed`.
    package func marking(where isUsed: (String) -> Bool) -> String {
        lines.map { line in Self.unusedCode(in: line).flatMap { isUsed($0) ? Self.usedMark + $0 : nil } ?? line }
            .joined(separator: "\n")
    }

    private static func unusedCode(in line: String) -> String? { line.trimmed.after(prefix: unusedMark)?.trimmed }

    private static func usedCode(in line: String) -> String? {
        (line.trimmed.after(prefix: usedMark) ?? line.trimmed.after(prefix: usedMark.uppercased()))?.trimmed
    }
}
