/// The RFC 4648 ways to write bytes as text, which differ only in their alphabets.
package struct BinaryText: Sendable {
    /// The text holds something outside the alphabet.
    package struct BadCharacter: Error {}

    package static let hex: BinaryText = BinaryText("0123456789abcdef", bits: 4, ignoring: "")
    package static let base32: BinaryText = BinaryText("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", bits: 5, ignoring: "")
    package static let base64: BinaryText = BinaryText(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", bits: 6, ignoring: " \r\n=")

    private static let invalid: UInt8 = 255
    private static let ignored: UInt8 = 254

    private let alphabet: [UInt8]
    private let bits: Int
    private var values: [UInt8] = Array(repeating: invalid, count: 256)

    private init(_ symbols: String, bits: Int, ignoring: String) {
        alphabet = Array(symbols.utf8)
        self.bits = bits

        for (value, symbol) in alphabet.enumerated() {
            values[Int(symbol)] = UInt8(value)
            if bits < 6, symbol.isLetter { values[Int(symbol ^ 0x20)] = UInt8(value) }
        }
        for symbol in ignoring.utf8 { values[Int(symbol)] = Self.ignored }
    }

    /// Encodes the bytes. Only Base64 is padded, since several apps refuse a padded Base32 key.
    package func text(_ bytes: some Sequence<UInt8>) -> String {
        var symbols: [UInt8] = []
        encode(bytes) { symbols.append($0) }
        while bits == 6, symbols.count % 4 != 0 { symbols.append(UInt8(ascii: "=")) }
        return String(utf8: symbols)
    }

    package func secretText(_ bytes: SecretBytes) -> SecretBytes {
        let symbols = SecretBuffer()
        encode(bytes, emit: symbols.append)
        return symbols.bytes
    }

    package func bytes(_ text: String) -> [UInt8]? {
        var bytes: [UInt8] = []
        do {
            try decode(text.utf8) { bytes.append($0) }
            return bytes
        } catch {
            return nil
        }
    }

    package func secretBytes(_ text: some Sequence<UInt8>) throws(BadCharacter) -> SecretBytes {
        let bytes = SecretBuffer(capacity: 32)
        try decode(text, emit: bytes.append)
        return bytes.bytes
    }

    /// Decodes secret text. This overload is specialised for a vault's keys, which makes it several times as fast.
    package func secretBytes(_ text: SecretBytes) throws(BadCharacter) -> SecretBytes {
        try text.withPointer { start throws(BadCharacter) in
            try secretBytes(UnsafeBufferPointer(start: start, count: text.count))
        }
    }

    private func encode(_ bytes: some Sequence<UInt8>, emit: (UInt8) -> Void) {
        var pool = 0
        var poolBits = 0
        let mask = alphabet.count - 1

        for byte in bytes {
            pool = ((pool << 8) | Int(byte)) & 0xFFFF
            poolBits += 8
            while poolBits >= bits {
                poolBits -= bits
                emit(alphabet[(pool >> poolBits) & mask])
            }
        }
        if poolBits > 0 { emit(alphabet[(pool << (bits - poolBits)) & mask]) }
    }

    /// Decodes the text, passing each byte to `emit`. Leftover bits are dropped.
    private func decode(_ text: some Sequence<UInt8>, emit: (UInt8) -> Void) throws(BadCharacter) {
        var pool = 0
        var poolBits = 0

        for symbol in text {
            let value = values[Int(symbol)]
            if value == Self.ignored { continue }
            guard value != Self.invalid else { throw BadCharacter() }

            pool = ((pool << bits) | Int(value)) & 0xFFFF
            poolBits += bits
            if poolBits >= 8 {
                poolBits -= 8
                emit(UInt8(truncatingIfNeeded: pool >> poolBits))
            }
        }
    }
}
