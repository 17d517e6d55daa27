/// The little of the protocol buffer wire format that Google's transfer codes use. `Field` numbers a message's fields.
struct Protobuf<Field: RawRepresentable<UInt64>> {
    /// The payload of one field.
    private enum Value {
        case number(UInt64)
        case bytes(ArraySlice<UInt8>)
    }

    /// How a payload is laid out. It is the low three bits of the field's key.
    private enum WireType: UInt64 {
        case varint = 0
        case eightBytes = 1
        case lengthPrefixed = 2
        case fourBytes = 5
    }

    /// The limit on a message's fields, which is more than the accounts that a vault can take.
    private static var mostFields: Int { 10_100 }

    private var fields: [(number: UInt64, value: Value)] = []

    init() {}

    /// Parses a message, or is nil unless the whole of `bytes` is one.
    init?(parsing bytes: ArraySlice<UInt8>) {
        var rest = bytes

        while !rest.isEmpty {
            guard let key = rest.takeVarint(), (key >> 3) > 0, let type = WireType(rawValue: key & 7),
                fields.count < Self.mostFields
            else { return nil }

            switch type {
            case .varint:
                guard let number = rest.takeVarint() else { return nil }
                fields.append((key >> 3, .number(number)))
            case .lengthPrefixed:
                guard let length = rest.takeVarint(), let payload = rest.take(length) else { return nil }
                fields.append((key >> 3, .bytes(payload)))
            case .eightBytes, .fourBytes:
                guard rest.take(type == .eightBytes ? 8 : 4) != nil else { return nil }
            }
        }
    }

    /// A field's number value, or 0 if the field is missing.
    func number(_ field: Field) -> UInt64 {
        if case .number(let number) = values(of: field).last { number } else { 0 }
    }

    func allBytes(_ field: Field) -> [ArraySlice<UInt8>] {
        values(of: field).compactMap { if case .bytes(let bytes) = $0 { bytes } else { nil } }
    }

    func bytes(_ field: Field) -> ArraySlice<UInt8> { allBytes(field).last ?? [] }

    mutating func append(_ number: UInt64, as field: Field) { fields.append((field.rawValue, .number(number))) }

    mutating func append(_ bytes: [UInt8], as field: Field) { fields.append((field.rawValue, .bytes(bytes[...]))) }

    var encoded: [UInt8] {
        fields.flatMap { number, value in
            switch value {
            case .number(let amount): Self.key(number, .varint) + amount.varint
            case .bytes(let bytes): Self.key(number, .lengthPrefixed) + UInt64(bytes.count).varint + bytes
            }
        }
    }

    private func values(of field: Field) -> [Value] { fields.filter { $0.number == field.rawValue }.map(\.value) }

    private static func key(_ number: UInt64, _ type: WireType) -> [UInt8] { ((number << 3) | type.rawValue).varint }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func take(_ length: UInt64) -> ArraySlice<UInt8>? {
        guard length <= count else { return nil }

        defer { self = dropFirst(Int(length)) }
        return prefix(Int(length))
    }

    fileprivate mutating func takeVarint() -> UInt64? {
        var value: UInt64 = 0

        for shift in stride(from: 0, to: 70, by: 7) {
            guard let byte = popFirst() else { break }
            value |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        return nil
    }
}

extension UInt64 {
    /// The number as a varint: seven bits to a byte, least significant first. The top bit says that more follow.
    fileprivate var varint: [UInt8] { self < 0x80 ? [UInt8(self)] : [UInt8(self & 0x7F) | 0x80] + (self >> 7).varint }
}
