/// A `HashMap` of strings as Java serialises it. No other Java object is understood.
struct JavaStringMap {
    static let signature: [UInt8] = [0xAC, 0xED, 0x00, 0x05]

    /// Where the class's fields start: after the signature, the class's name, its serial number and its flags.
    private static let fieldsOffset: Int = 34
    private static let stringTag: UInt8 = 0x74

    private(set) var members: [String: String] = [:]
    private var rest: ArraySlice<UInt8>

    static func isOne(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: signature) && bytes.dropFirst(8).starts(with: "java.util.HashMap".utf8)
    }

    init(_ bytes: [UInt8]) throws(ImportError) {
        rest = bytes.dropFirst(Self.fieldsOffset)
        try skipOwnFields()

        for _ in 0..<(try number(ofSize: 4)) {
            let key = try string()
            members[key] = try string()
        }
    }

    /// Skips the map's load factor and the like, of which versions of Android have different numbers.
    private mutating func skipOwnFields() throws(ImportError) {
        let count = try number(ofSize: 2)
        for _ in 0..<count {
            // Its type, and then its name.
            _ = try take(1)
            _ = try take(number(ofSize: 2))
        }

        // Two marks end the class. Each field has four bytes of value. Two more marks, and the capacity, follow.
        _ = try take(2 + 4 * count + 2 + 4)
    }

    private mutating func take(_ count: Int) throws(ImportError) -> ArraySlice<UInt8> {
        guard rest.count >= count else { throw .cutShort }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }

    private mutating func number(ofSize size: Int) throws(ImportError) -> Int { Int(bigEndianBytes: try take(size)) }

    private mutating func string() throws(ImportError) -> String {
        guard try take(1).first == Self.stringTag else { throw .damaged("it holds something other than text") }
        return Self.decode(try take(number(ofSize: 2)))
    }

    /// Decodes Java's modified UTF-8.
    /// It encodes each UTF-16 unit by itself, so an emoji is six bytes, and not valid UTF-8.
    private static func decode(_ bytes: ArraySlice<UInt8>) -> String {
        var units: [UInt16] = []
        for byte in bytes {
            if byte.isContinuation, let start = units.popLast() {
                units.append((start << 6) | UInt16(byte & 0x3F))
            } else {
                let lengthBits = (~byte).leadingZeroBitCount
                units.append(UInt16(byte & (0x7F >> lengthBits)))
            }
        }
        return String(decoding: units, as: UTF16.self)
    }
}
