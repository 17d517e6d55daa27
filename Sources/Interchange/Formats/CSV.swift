import Text

/// RFC 4180 rows, as spreadsheets really save them.
struct CSV {
    struct Row {
        let line: Int
        let cells: [String]
        /// Whether a quote seems to have swallowed the lines after it.
        let hasStrayQuote: Bool
    }

    static let separators: [UInt8] = Array(",;\t|".utf8)
    /// Password managers export a row for every login, with a code or without.
    static let mostRows: Int = 200_000
    private static let mostCells: Int = 200
    private static let quote: UInt8 = 0x22

    private let bytes: [UInt8]
    private let separator: UInt8
    private var offset: Int = 0
    private var line: Int = 1

    init(_ bytes: [UInt8], separator: UInt8) { (self.bytes, self.separator) = (bytes, separator) }

    /// The next row that is neither blank nor a comment. With `oneLine`, no quote reaches past the end of its line.
    mutating func nextRow(oneLine: Bool = false) -> Row? {
        while offset < bytes.count, takeLineEnd() || takeComment() {}
        guard offset < bytes.count else { return nil }
        var (cells, cell, isQuoted, hasStrayQuote) = ([String](), [UInt8](), false, false)
        let start = line
        while offset < bytes.count {
            if takeLineEnd() {
                guard isQuoted, !oneLine else { break }
                cell.append(0x0A)
                continue
            }
            let byte = bytes[offset]
            offset += 1
            if isQuoted, byte == Self.quote {
                let next = offset < bytes.count ? bytes[offset] : separator
                isQuoted = next == Self.quote
                if isQuoted {
                    cell.append(byte)
                    offset += 1
                } else if line > start, next != separator, next > 0x20 {
                    hasStrayQuote = true
                }
            } else if !isQuoted, byte == separator {
                if cells.count < Self.mostCells { cells.append(String(decoding: cell, as: UTF8.self)) }
                cell.removeAll(keepingCapacity: true)
            } else if !isQuoted, byte == Self.quote, cell.count < 8, cell.allSatisfy({ $0 == 0x20 }) {
                (cell, isQuoted) = ([], true)
            } else {
                cell.append(byte)
            }
        }
        return Row(
            line: start, cells: cells + [String(decoding: cell, as: UTF8.self)],
            hasStrayQuote: hasStrayQuote || (isQuoted && !oneLine))
    }

    private mutating func takeLineEnd() -> Bool {
        guard bytes[offset] == 0x0A || bytes[offset] == 0x0D else { return false }
        offset += bytes[offset] == 0x0D && offset + 1 < bytes.count && bytes[offset + 1] == 0x0A ? 2 : 1
        line += 1
        return true
    }

    /// A title can be `#chat`, so only `#` and a space start a comment.
    private mutating func takeComment() -> Bool {
        guard bytes[offset] == UInt8(ascii: "#"),
            bytes[offset...].drop(while: { $0 == UInt8(ascii: "#") }).first ?? 0 <= 0x20
        else { return false }
        offset = bytes[offset...].firstIndex { $0 == 0x0A || $0 == 0x0D } ?? bytes.count
        return true
    }
}
