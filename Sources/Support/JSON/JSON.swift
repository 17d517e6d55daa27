/// A JSON value. Unlike a `Codable` type, it keeps the fields that it does not know.
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    /// A number that is not an `Int`, as it was written.
    case number(String)
    case string(String)
    /// A string that stays in locked memory.
    case secret(SecretBytes)
    case array([JSON])
    case record(Record)

    package static func object(_ members: [String: JSON]) -> JSON { .record(Record(members)) }

    /// The member with this key, or `null` if there is none.
    package subscript(key: String) -> JSON { Record(json: self)?[key: key] ?? .null }

    package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
    package var integer: Int? { if case .integer(let value) = self { value } else { nil } }
    package var string: String? { if case .string(let value) = self { value } else { nil } }
    package var secret: SecretBytes? { if case .secret(let value) = self { value } else { nil } }
    package var array: [JSON]? { if case .array(let value) = self { value } else { nil } }
    package var object: [String: JSON]? { Record(json: self)?.dictionary }

    /// The elements of an array; none for any other value.
    package var elements: [JSON] { array ?? [] }
    package var strings: [String] { elements.compactMap(\.string) }

    package init(_ value: Int?) { self = value.map(JSON.integer) ?? .null }
    package init(_ value: String?) { self = value.map(JSON.string) ?? .null }
    package init(_ values: [String]) { self = .array(values.map(JSON.string)) }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringLiteral,
    ExpressibleByIntegerLiteral, ExpressibleByBooleanLiteral
{
    package init(dictionaryLiteral members: (String, JSON)...) { self = .record(Record(members.map(Record.Pair.init))) }
    package init(arrayLiteral elements: JSON...) { self = .array(elements) }
    package init(stringLiteral value: String) { self = .string(value) }
    package init(integerLiteral value: Int) { self = .integer(value) }
    package init(booleanLiteral value: Bool) { self = .bool(value) }
}

extension JSON {
    /// Compact text with sorted keys, so that equal values give equal bytes.
    package var bytes: SecretBytes {
        let buffer = SecretBuffer()
        write(to: buffer)
        return buffer.bytes
    }

    package var text: String { String(utf8: bytes) }

    /// The text of one object, with its members in the given order.
    package static func line(_ members: [(String, JSON)]) -> String {
        let buffer = SecretBuffer()
        write(members.map(Record.Pair.init), to: buffer)
        return String(utf8: buffer.bytes)
    }

    private func write(to buffer: SecretBuffer) {
        switch self {
        case .null: buffer.append("null")
        case .bool(let value): buffer.append(String(value))
        case .integer(let value): buffer.append(String(value))
        case .number(let text): buffer.append(text)
        case .string(let text): Self.write(text, to: buffer)
        case .secret(let bytes):
            buffer.append(UInt8(ascii: "\""))
            for byte in bytes { Self.write(escaping: byte, to: buffer) }
            buffer.append(UInt8(ascii: "\""))
        case .array(let elements):
            buffer.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { buffer.append(UInt8(ascii: ",")) }
                element.write(to: buffer)
            }
            buffer.append(UInt8(ascii: "]"))
        case .record(let record):
            Self.write(record.members, to: buffer)
        }
    }

    private static func write(_ members: [Record.Pair], to buffer: SecretBuffer) {
        buffer.append(UInt8(ascii: "{"))
        for (index, member) in members.enumerated() {
            if index > 0 { buffer.append(UInt8(ascii: ",")) }
            write(member.key, to: buffer)
            buffer.append(UInt8(ascii: ":"))
            member.value.write(to: buffer)
        }
        buffer.append(UInt8(ascii: "}"))
    }

    /// Writes a quoted string. It escapes more than JSON asks for, because the text may land on a terminal.
    private static func write(_ text: String, to buffer: SecretBuffer) {
        buffer.append(UInt8(ascii: "\""))
        defer { buffer.append(UInt8(ascii: "\"")) }

        var text = text
        let isPlain = text.withUTF8 { bytes in
            bytes.allSatisfy { (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
        }
        guard !isPlain else { return buffer.append(text) }

        for scalar in text.unicodeScalars {
            if scalar.steersDisplay {
                write(unit: scalar.value, to: buffer)
            } else if scalar.isASCII {
                write(escaping: UInt8(ascii: scalar), to: buffer)
            } else {
                UTF8.encode(scalar, into: buffer.append)
            }
        }
    }

    private static func write(escaping byte: UInt8, to buffer: SecretBuffer) {
        if byte < 0x20 { return write(unit: UInt32(byte), to: buffer) }
        if byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") { buffer.append(UInt8(ascii: "\\")) }
        buffer.append(byte)
    }

    private static func write(unit: UInt32, to buffer: SecretBuffer) {
        buffer.append("\\u" + String(0x10000 + unit, radix: 16).dropFirst())
    }
}

extension JSON {
    /// The value as a moment, which is stored and sent as Unix seconds.
    package var moment: Moment? { integer.flatMap(Moment.init(validating:)) }

    /// The value as a duration in whole seconds, clamped between zero and `DurationText.longest`.
    package var duration: Duration? { integer.map { min(max(.zero, .seconds($0)), DurationText.longest) } }

    package init(_ moment: Moment?) { self.init(moment?.unixSeconds) }

    package init(_ duration: Duration?) { self.init(duration?.wholeSeconds) }
}
