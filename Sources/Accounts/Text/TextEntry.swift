/// One thing found in text that should hold key URIs, whether it came from a file, a paste or a QR code.
package struct TextEntry {
    /// What an entry turned out to hold.
    package enum Content: Equatable {
        /// A key URI or Google transfer code, with nothing around it.
        case uri(String)
        /// KeeOtp's `key=…&step=…`.
        case parameterList(String)
        /// An entry that cannot be read, with the reason.
        case unreadable(AccountError)
        /// A line that is neither a URI nor a parameter list, or text beside a URI that may be a key.
        case other(String)
    }

    /// The entry's line number, counted from 1.
    package let line: Int
    package let content: Content

    /// Calls `body` with each entry in order. Blank lines and comments are passed over.
    package static func forEach(in text: String, _ body: (TextEntry) throws -> Void) rethrows {
        if let list = text.asParameterList { return try body(TextEntry(line: 1, content: .parameterList(list))) }

        var reader = EntryReader()
        try text.forEachLine { line, number in
            for entry in reader.take(line, number: number) { try body(entry) }
        }
        for entry in reader.finish() { try body(entry) }
    }
}

/// Turns lines into entries. It holds each URI back until it has seen that what follows is not the rest of it.
private struct EntryReader {
    /// What the reader is in the middle of.
    private enum State {
        case between
        case holding(FoundURI, line: Int)
        /// Passing over the other lines of a URI that was wrapped.
        case skipping
    }

    private var state: State = .between
    private var lastLine: Int = 0
    private var ready: [TextEntry] = []

    /// Takes one line, and returns the entries that are now certain.
    mutating func take(_ rawLine: String, number: Int) -> [TextEntry] {
        guard rawLine.utf8.count <= AccountDraft.uriSizeLimit else {
            return finish() + [TextEntry(line: number, content: .unreadable(.uriTooLong))]
        }
        let line = rawLine.withoutMarkupEscapes.withoutZeroWidthSpaces.withoutFinal(",; \t").trimmed
        guard !line.isEmpty, !Self.isComment(line) else { return [] }

        let followsDirectly = number == lastLine + 1
        lastLine = number
        if !followsDirectly, case .skipping = state { state = .between }

        let parts = FoundURI.split(line)
        for (index, part) in parts.enumerated() {
            switch part {
            case .uri(let uri):
                release()
                state = .holding(uri, line: number)
            case .text(let text) where parts.count == 1:
                take(wholeLine: text, number: number, isAdjacent: followsDirectly)
            case .text(let text):
                take(besideURI: text, number: number, isAdjacent: index == parts.count - 1)
            }
        }

        defer { ready = [] }
        return ready
    }

    mutating func finish() -> [TextEntry] {
        release()
        defer { ready = [] }
        return ready
    }

    private mutating func take(wholeLine text: String, number: Int, isAdjacent: Bool) {
        // Another kind of URI is an entry too, if only to be refused by name.
        let isOtherURI = text.cut(at: ":/")?.before.utf8.allSatisfy(\.isLetter) == true
        if !isOtherURI, continuesHeldURI(text, isAdjacent: isAdjacent) { return }

        release()
        ready.append(TextEntry(line: number, content: .other(text)))
    }

    /// Takes text that shares a line with a URI. A caption or a bullet cannot change the URI, and is dropped.
    private mutating func take(besideURI text: String, number: Int, isAdjacent: Bool) {
        let isListMark = !isAdjacent && text.trimmed.withoutFinal(".)").isDigits && !text.trimmed.isDigits
        guard !isListMark, !continuesHeldURI(text, isAdjacent: isAdjacent) else { return }

        if text.isEvidentlyKey {
            release()
            ready.append(TextEntry(line: number, content: .other(text)))
        }
    }

    private mutating func continuesHeldURI(_ text: String, isAdjacent: Bool) -> Bool {
        switch state {
        case .between:
            return false
        case .skipping:
            return true
        case .holding(let uri, let line):
            guard uri.mayContinue(in: text, isAdjacent: isAdjacent) else { return false }
            ready.append(TextEntry(line: line, content: .unreadable(.wrappedURI)))
            state = .skipping
            return true
        }
    }

    private mutating func release() {
        if case .holding(let uri, let line) = state { ready.append(TextEntry(line: line, content: .uri(uri.text))) }
        state = .between
    }

    /// Whether the line is a comment.
    /// One that was wrapped inside `&#038;`, or before the `//` of a logo's address, only looks like one.
    private static func isComment(_ line: String) -> Bool {
        guard line.hasPrefix("#") || line.hasPrefix("//") else { return false }
        let word = line.prefix { !$0.isWhitespace }
        return word.lowercased().contains(text: "otpauth")
            || !(word.contains(text: "=") || word.hasPrefix("#0") || word.hasPrefix("#3"))
    }
}

extension String {
    /// The text, if all of it is one parameter list. Among other lines, one could be a scrap of a wrapped URI.
    fileprivate var asParameterList: String? {
        guard utf8.count < 4096, !contains(text: "://"), !trimmed.contains(where: \.isNewline) else { return nil }

        let list = withoutMarkupEscapes.withoutZeroWidthSpaces.trimmed
        return AccountDraft.isParameterList(list) ? list : nil
    }

    /// The text without zero-width characters.
    /// Pages put them into long words so that those can break, and a copy takes them along.
    fileprivate var withoutZeroWidthSpaces: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return self }
        let marks: Set<Unicode.Scalar> = ["\u{AD}", "\u{200B}", "\u{200E}", "\u{200F}", "\u{2060}", "\u{FEFF}"]
        return String(String.UnicodeScalarView(unicodeScalars.filter { !marks.contains($0) }))
    }
}
