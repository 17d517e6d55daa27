/// RFC 4180 rows, as spreadsheets really save them.
struct CSV {
    /// One record, with the line that it starts on.
    struct Row {
        let line: Int
        let cells: [String]
        /// Whether a quote seems to have swallowed the lines after it.
        let hasStrayQuote: Bool
    }

    static let separators: [UInt8] = Array(",;\t|".utf8)
    /// The limit on rows. It is high because password managers export a row for every login, with a code or without.
    static let mostRows: Int = 200_000
    private static let mostCells: Int = 200
    private static let quote: UInt8 = UInt8(ascii: "\"")

    private let bytes: [UInt8]
    private let separator: UInt8
    private var offset: Int = 0
    private var line: Int = 1

    init(_ bytes: [UInt8], separator: UInt8) {
        self.bytes = bytes
        self.separator = separator
    }

    /// The next line that is neither blank nor a comment. No quote reaches past its end.
    mutating func nextLine() -> Row? {
        while offset < bytes.count {
            if takeLineEnd() { continue }
            guard startsLikeComment else { return takeRow(oneLine: true) }
            skipLine()
        }
        return nil
    }

    /// The next row that is neither blank nor a comment, under a header of `width` cells.
    mutating func nextRow(width: Int) -> Row? {
        while offset < bytes.count {
            if takeLineEnd() { continue }
            guard startsLikeComment, !isRowAfterAll(width: width) else { return takeRow(oneLine: false) }
            skipLine()
        }
        return nil
    }

    /// Whether a line that starts like a comment is really a row, since a folder can be called `# Work`.
    /// Prose has a space after each comma, and holds no key.
    private func isRowAfterAll(width: Int) -> Bool {
        var lineAhead = self
        if lineAhead.takeRow(oneLine: true).cells.dropFirst().contains(where: \.mayHoldSecret) { return true }

        var rowAhead = self
        let row = rowAhead.takeRow(oneLine: false)
        let isProse = row.cells.dropFirst().allSatisfy { $0.hasPrefix(" ") }
        return row.cells.count == width && !row.hasStrayQuote && !isProse
    }

    private mutating func takeRow(oneLine: Bool) -> Row {
        var cells = [String]()
        var cell = [UInt8]()
        var isQuoted = false
        var hasStrayQuote = false
        let start = line

        while offset < bytes.count {
            if takeLineEnd() {
                guard isQuoted, !oneLine else { break }
                cell.append(.lineFeed)
                continue
            }

            let byte = bytes[offset]
            offset += 1
            let next = offset < bytes.count ? bytes[offset] : separator

            switch byte {
            case Self.quote where isQuoted && next == Self.quote:
                cell.append(byte)
                offset += 1
            case Self.quote where isQuoted:
                isQuoted = false
                // On a later line and with text after it, this quote is another cell's opening one.
                if line > start, next != separator, next > .space { hasStrayQuote = true }
            case Self.quote where cell.count < 8 && cell.allSatisfy({ $0 == .space }):
                cell = []
                isQuoted = true
            case separator where !isQuoted:
                if cells.count < Self.mostCells { cells.append(String(decoding: cell, as: UTF8.self)) }
                cell.removeAll(keepingCapacity: true)
            default:
                cell.append(byte)
            }
        }

        return Row(
            line: start, cells: cells + [String(decoding: cell, as: UTF8.self)],
            hasStrayQuote: hasStrayQuote || (isQuoted && !oneLine))
    }

    private mutating func takeLineEnd() -> Bool {
        guard bytes[offset] == .lineFeed || bytes[offset] == .carriageReturn else { return false }

        offset += bytes[offset...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1
        line += 1
        return true
    }

    /// Whether the line starts with `#` and a space. `#` alone is not enough, since a title can be `#chat`.
    private var startsLikeComment: Bool {
        let marks = bytes[offset...].prefix { $0 == UInt8(ascii: "#") }
        return !marks.isEmpty && (bytes[marks.endIndex...].first ?? .space) <= .space
    }

    private mutating func skipLine() {
        offset = bytes[offset...].firstIndex { $0 == .lineFeed || $0 == .carriageReturn } ?? bytes.count
    }
}
