/// The little of the protocol buffer wire format that Google's transfer codes use.
struct Protobuf {
    /// The payload of one field.
    enum Value: Equatable {
        case number(UInt64)
        case bytes(ArraySlice<UInt8>)
    }

    /// More accounts than a vault can take.
    private static let mostFields: Int = 10_100

    private(set) var fields: [(number: UInt64, value: Value)]

    init(_ fields: [(number: UInt64, value: Value)]) { self.fields = fields }

    /// Nil unless the whole of `bytes` is a message.
    init?(parsing bytes: ArraySlice<UInt8>) {
        fields = []
        var rest = bytes

        while !rest.isEmpty {
            guard let key = Self.varint(&rest), (key >> 3) > 0, fields.count < Self.mostFields else { return nil }

            let amount: UInt64? =
                switch key & 7 {
                case 0, 2: Self.varint(&rest)
                case 1: 8
                case 5: 4
                default: nil
                }
            guard let amount else { return nil }

            if key & 7 == 0 {
                fields.append((key >> 3, .number(amount)))
            } else {
                guard amount <= rest.count else { return nil }
                if (key & 7) == 2 { fields.append((key >> 3, .bytes(rest.prefix(Int(amount))))) }
                rest = rest.dropFirst(Int(amount))
            }
        }
    }

    /// A missing field is 0.
    func number(_ field: UInt64) -> UInt64 {
        if case .number(let value) = fields.last(where: { $0.number == field })?.value { value } else { 0 }
    }

    func allBytes(_ field: UInt64) -> [ArraySlice<UInt8>] {
        fields.compactMap { if case (field, .bytes(let bytes)) = $0 { bytes } else { nil } }
    }

    func bytes(_ field: UInt64) -> ArraySlice<UInt8> { allBytes(field).last ?? [] }

    var encoded: [UInt8] {
        fields.flatMap { number, value in
            switch value {
            case .number(let amount): Self.varint(number << 3) + Self.varint(amount)
            case .bytes(let bytes): Self.varint((number << 3) | 2) + Self.varint(UInt64(bytes.count)) + bytes
            }
        }
    }

    private static func varint(_ bytes: inout ArraySlice<UInt8>) -> UInt64? {
        var value: UInt64 = 0
        for shift in stride(from: 0, to: 70, by: 7) {
            guard let byte = bytes.popFirst() else { break }
            value |= UInt64(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        return nil
    }

    private static func varint(_ value: UInt64) -> [UInt8] {
        value < 0x80 ? [UInt8(value)] : [UInt8(value & 0x7F) | 0x80] + varint(value >> 7)
    }
}
