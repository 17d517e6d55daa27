extension String {
    /// The text with RFC 3986 escapes decoded. A `%` that starts no escape stands for itself, as in "100% Bank".
    ///
    /// If the escapes are not UTF-8, those beyond ASCII are left as they are.
    package var percentDecoded: String {
        String(validating: unescaped(upTo: 0xFF), as: UTF8.self) ?? String(utf8: unescaped(upTo: 0x7F))
    }

    private func unescaped(upTo limit: UInt8) -> [UInt8] {
        var result = [UInt8]()
        var rest = Array(utf8)[...]
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), let value = BinaryText.hex.bytes(String(utf8: rest.prefix(2)))?.first,
                value <= limit
            {
                result.append(value)
                rest = rest.dropFirst(2)
            } else {
                result.append(byte)
            }
        }
        return result
    }

    package var percentEncoded: String {
        utf8.map { byte in
            byte.isLetter || byte.isDigit || "-._~".utf8.contains(byte)
                ? String(Unicode.Scalar(byte)) : "%" + BinaryText.hex.text([byte]).uppercased()
        }.joined()
    }

    package var stableHash: UInt64 { utf8.stableHash }
}

extension Sequence<UInt8> {
    /// A quick hash that is the same in every run. It is no use against an adversary.
    package var stableHash: UInt64 { reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 } }
}
