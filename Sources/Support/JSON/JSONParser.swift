/// Reads JSON from bytes, by recursive descent. It is valid only while the bytes are.
private struct JSONParser {
    let bytes: UnsafeBufferPointer<UInt8>
    let secretKey: String?
    let valueLimit: Int
    var offset: Int = 0
    var valueCount: Int = 0

    var malformed: JSONError { .malformed(line: bytes.prefix(offset).count { $0 == .lineFeed } + 1) }

    mutating func document() throws(JSONError) -> JSON {
        let result = try value(depth: 0, isSecret: false)
        skipSpace()
        guard offset == bytes.count else { throw malformed }
        return result
    }

    private mutating func value(depth: Int, isSecret: Bool) throws(JSONError) -> JSON {
        valueCount += 1
        guard valueCount <= valueLimit else { throw .tooManyValues(limit: valueLimit) }

        if take("\"") { return isSecret ? .secret(try secret()) : .string(try string()) }
        if take("{") { return try object(depth: depth + 1) }
        if take("[") { return try array(depth: depth + 1) }
        return try literal()
    }

    /// Reads a number, `true`, `false` or `null`.
    private mutating func literal() throws(JSONError) -> JSON {
        let start = offset
        while offset < bytes.count,
            bytes[offset].isDigit || bytes[offset].isLetter || "+-.".utf8.contains(bytes[offset])
        {
            offset += 1
        }

        if (1...18).contains(offset - start), bytes[start..<offset].allSatisfy(\.isDigit) {
            return .integer(bytes[start..<offset].reduce(0) { 10 * $0 + Int($1 - UInt8(ascii: "0")) })
        }

        let word = String(decoding: bytes[start..<offset], as: UTF8.self)
        if let integer = Int(word) { return .integer(integer) }
        if let truth = Bool(word) { return .bool(truth) }
        if word == "null" { return .null }

        // `Double` also reads `nan`, `inf` and hexadecimal, which JSON does not have.
        let hasOnlyExponentLetters = word.utf8.allSatisfy { !$0.isLetter || "eE".utf8.contains($0) }
        guard hasOnlyExponentLetters, Double(word) != nil else { throw malformed }
        return .number(word)
    }

    private mutating func object(depth: Int) throws(JSONError) -> JSON {
        guard depth <= JSON.depthLimit else { throw .tooDeep }

        if take("}") { return .record(Record()) }

        // Most objects are small, and growing an array takes longer than filling it.
        var members: [Record.Pair] = []
        members.reserveCapacity(3)

        repeat {
            guard take("\"") else { throw malformed }
            let key = try string()
            guard take(":") else { throw malformed }
            members.append(Record.Pair(key: key, value: try value(depth: depth, isSecret: key == secretKey)))
        } while take(",")

        guard take("}") else { throw malformed }
        return .record(Record(members))
    }

    private mutating func array(depth: Int) throws(JSONError) -> JSON {
        guard depth <= JSON.depthLimit else { throw .tooDeep }

        if take("]") { return .array([]) }

        var elements: [JSON] = []
        elements.reserveCapacity(2)
        repeat { elements.append(try value(depth: depth, isSecret: false)) } while take(",")
        guard take("]") else { throw malformed }
        return .array(elements)
    }

    private mutating func string() throws(JSONError) -> String {
        guard let text = takePlainString() else { return String(utf8: try unescaped()) }
        return String(decoding: text, as: UTF8.self)
    }

    private mutating func secret() throws(JSONError) -> SecretBytes {
        guard let text = takePlainString() else { return try unescaped() }
        return SecretBytes(text)
    }

    /// Reads the rest of a string, unless it has escapes.
    private mutating func takePlainString() -> UnsafeBufferPointer<UInt8>? {
        let quote = UInt8(ascii: "\"")
        let end = bytes[offset...].firstIndex { $0 == quote || $0 == UInt8(ascii: "\\") }
        guard let end, bytes[end] == quote else { return nil }

        defer { offset = end + 1 }
        return UnsafeBufferPointer(rebasing: bytes[offset..<end])
    }

    private mutating func unescaped() throws(JSONError) -> SecretBytes {
        let text = SecretBuffer()
        while true {
            switch try next() {
            case UInt8(ascii: "\""): return text.bytes
            case UInt8(ascii: "\\"): UTF8.encode(try escapedScalar(), into: text.append)
            case let byte: text.append(byte)
            }
        }
    }

    private mutating func escapedScalar() throws(JSONError) -> Unicode.Scalar {
        let letter = Unicode.Scalar(try next())
        switch letter {
        case "\"", "\\", "/": return letter
        case "b": return "\u{8}"
        case "f": return "\u{C}"
        case "n": return "\n"
        case "r": return "\r"
        case "t": return "\t"
        case "u": return try numberedScalar()
        default: throw malformed
        }
    }

    /// Reads what follows `\u`. Half of a surrogate pair becomes the replacement character.
    private mutating func numberedScalar() throws(JSONError) -> Unicode.Scalar {
        let first = try codeUnit()
        guard (0xD800..<0xDC00).contains(first), bytes[offset...].starts(with: "\\u".utf8) else {
            return Unicode.Scalar(first) ?? "\u{FFFD}"
        }

        let afterFirst = offset
        offset += 2
        let second = try codeUnit()
        guard (0xDC00..<0xE000).contains(second) else {
            offset = afterFirst
            return "\u{FFFD}"
        }
        return Unicode.Scalar(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00)) ?? "\u{FFFD}"
    }

    private mutating func codeUnit() throws(JSONError) -> UInt32 {
        var unit: UInt32 = 0
        for _ in 0..<4 {
            guard let digit = Character(Unicode.Scalar(try next())).hexDigitValue else { throw malformed }
            unit = (unit << 4) | UInt32(digit)
        }
        return unit
    }

    private mutating func next() throws(JSONError) -> UInt8 {
        guard offset < bytes.count else { throw malformed }
        offset += 1
        return bytes[offset - 1]
    }

    mutating func take(_ symbol: Unicode.Scalar) -> Bool {
        skipSpace()
        guard offset < bytes.count, bytes[offset] == UInt8(ascii: symbol) else { return false }
        offset += 1
        return true
    }

    mutating func skipSpace() {
        while offset < bytes.count, bytes[offset].isWhitespace { offset += 1 }
    }
}

/// Why text could not be read as JSON.
package enum JSONError: Reportable, Equatable {
    case malformed(line: Int)
    case tooDeep
    case tooManyValues(limit: Int)

    package var report: Failure {
        switch self {
        case .malformed(let line):
            Failure("the JSON is damaged or cut short at line \(line)", remedy: "export the file again")
        case .tooDeep:
            Failure(
                "the JSON is nested deeper than the limit of \(JSON.depthLimit)", remedy: "check that it is an export")
        case .tooManyValues(let limit):
            Failure("the JSON holds more than the limit of \(limit.grouped) values", remedy: "export fewer entries")
        }
    }
}

extension JSON {
    package static let depthLimit: Int = 64

    /// Reads RFC 8259 text. The string value of any member named `secretKey` goes straight to locked memory.
    package init(parsing bytes: some Collection<UInt8>, secretKey: String? = nil, valueLimit: Int = .max) throws {
        let parsed = try bytes.withContiguousStorageIfAvailable {
            var parser = JSONParser(bytes: $0, secretKey: secretKey, valueLimit: valueLimit)
            return try parser.document()
        }
        self = try parsed ?? JSON(parsing: Array(bytes), secretKey: secretKey, valueLimit: valueLimit)
    }
}
