extension String {
    private static let entities: [String: Unicode.Scalar] = [
        "amp": "&", "quot": "\"", "apos": "'", "lt": "<", "gt": ">", "nbsp": " ", "shy": "\u{AD}", "equals": "=",
        "quest": "?", "colon": ":", "sol": "/", "percnt": "%", "plus": "+", "commat": "@",
    ]
    /// The text with the escapes of HTML, JSON, Markdown and shells undone, as in `&#038;`, `\u0026` and `\&`.
    package var withoutMarkupEscapes: String {
        guard utf8.contains(where: { $0 == UInt8(ascii: ";") || $0 == UInt8(ascii: "\\") }) else { return self }

        var result: [UInt8] = []
        var rest = Array(utf8)[...]
        while let byte = rest.first {
            if let (scalar, length) = Self.entity(startOf: rest) ?? Self.backslashEscape(startOf: rest) {
                result += scalar.utf8
                rest = rest.dropFirst(length)
            } else {
                result.append(byte)
                rest = rest.dropFirst()
            }
        }
        return String(utf8: result)
    }

    private static func entity(startOf bytes: ArraySlice<UInt8>) -> (scalar: Unicode.Scalar, length: Int)? {
        guard bytes.first == UInt8(ascii: "&"), let end = bytes.prefix(12).firstIndex(of: UInt8(ascii: ";")) else {
            return nil
        }

        let name = String(utf8: bytes[..<end].dropFirst()).lowercased()
        let hexadecimal = name.after(prefix: "#x").flatMap { UInt32($0, radix: 16) }
        let decimal = name.after(prefix: "#").flatMap { UInt32($0) }
        guard let scalar = entities[name] ?? (hexadecimal ?? decimal).flatMap(Unicode.Scalar.init) else { return nil }
        return (scalar, end - bytes.startIndex + 1)
    }

    /// The backslash escape that the bytes start with, if any.
    ///
    /// Only punctuation is unescaped, so that a Windows name such as `CORP\u0041da` or `CORP\ada` keeps its backslash.
    private static func backslashEscape(startOf bytes: ArraySlice<UInt8>) -> (scalar: Unicode.Scalar, length: Int)? {
        guard bytes.first == UInt8(ascii: "\\"), let mark = bytes.dropFirst().first else { return nil }

        let punctuation = "&=?/_<>\"'+".utf8
        if punctuation.contains(mark) { return (Unicode.Scalar(mark), 2) }

        let digitCounts = [UInt8(ascii: "u"): 4, UInt8(ascii: "x"): 2]
        guard let digitCount = digitCounts[mark] else { return nil }

        let digits = bytes.dropFirst(2).prefix(digitCount)
        guard digits.count == digitCount, let value = UInt8(String(utf8: digits), radix: 16),
            punctuation.contains(value)
        else { return nil }
        return (Unicode.Scalar(value), 2 + digitCount)
    }
}
