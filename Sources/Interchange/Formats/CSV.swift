import Text

/// RFC 4180 rows, as spreadsheets really save them.
struct CSV {
    struct Row {
        let line: Int
        let cells: [String]
        /// Whether a quote was still open at the end of the file.
        let isCutShort: Bool
    }

    static let separators: [UInt8] = Array(",;\t|".utf8)
    private static let mostCells: Int = 200
    private static let quote: UInt8 = 0x22

    private let bytes: [UInt8]
    private let separator: UInt8
    private var offset: Int = 0
    private var line: Int = 1

    init(_ bytes: [UInt8], separator: UInt8) { (self.bytes, self.separator) = (bytes, separator) }

    /// The next row that is not blank. With `oneLine`, a stray quote cannot swallow the lines after it.
    mutating func nextRow(oneLine: Bool = false) -> Row? {
        while offset < bytes.count, takeLineEnd() {}
        guard offset < bytes.count else { return nil }
        var (cells, cell, isQuoted, start) = ([String](), [UInt8](), false, line)
        while offset < bytes.count {
            if takeLineEnd() {
                guard isQuoted, !oneLine else { break }
                cell.append(0x0A)
                continue
            }
            let byte = bytes[offset]
            offset += 1
            if isQuoted, byte == Self.quote {
                isQuoted = offset < bytes.count && bytes[offset] == Self.quote
                if isQuoted {
                    cell.append(byte)
                    offset += 1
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
            line: start, cells: cells + [String(decoding: cell, as: UTF8.self)], isCutShort: isQuoted && !oneLine)
    }

    private mutating func takeLineEnd() -> Bool {
        guard bytes[offset] == 0x0A || bytes[offset] == 0x0D else { return false }
        offset += bytes[offset] == 0x0D && offset + 1 < bytes.count && bytes[offset + 1] == 0x0A ? 2 : 1
        line += 1
        return true
    }
}
