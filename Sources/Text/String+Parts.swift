extension StringProtocol {
    package var trimmed: String {
        let scalars = Substring(self).unicodeScalars
        guard let first = scalars.firstIndex(where: { !$0.isBlank }),
            let last = scalars.lastIndex(where: { !$0.isBlank })
        else { return "" }
        return String(scalars[first...last])
    }

    /// The text without any of these characters at its end.
    package func withoutFinal(_ characters: String) -> String {
        var scalars = Substring(self).unicodeScalars
        while let last = scalars.last, characters.unicodeScalars.contains(last) { scalars.removeLast() }
        return String(scalars)
    }

    package var nonEmpty: String? { isEmpty ? nil : String(self) }

    /// The text on each side of the first `separator`.
    ///
    /// It compares bytes, because a combining mark after a separator would hide it from a search by character.
    package func cut(at separator: String) -> (before: String, after: String)? {
        var text = String(self)
        return text.withUTF8 { bytes in
            bytes.offset(of: separator).map {
                (
                    String(decoding: bytes[..<$0], as: UTF8.self),
                    String(decoding: bytes[($0 + separator.utf8.count)...], as: UTF8.self)
                )
            }
        }
    }

    /// The pieces between occurrences of an ASCII separator, empty ones included. The last allowed has the rest.
    package func components(separatedBy separator: Unicode.Scalar, atMost limit: Int = .max) -> [String] {
        Substring(self).utf8.split(
            separator: UInt8(ascii: separator), maxSplits: limit - 1, omittingEmptySubsequences: false
        )
        .map { String(Substring($0)) }
    }

    package func contains(text part: String) -> Bool {
        var text = String(self)
        return part.isEmpty || text.withUTF8 { $0.offset(of: part) != nil }
    }

    /// What follows `prefix`, if the text starts with it.
    package func after(prefix: String) -> String? {
        utf8.starts(with: prefix.utf8) ? String(utf8: utf8.dropFirst(prefix.utf8.count)) : nil
    }

    package func replacingOccurrences(of old: String, with new: String) -> String {
        var result = [UInt8]()
        var rest = Array(utf8)[...]
        let old = Array(old.utf8)

        while let byte = rest.first {
            let matches = !old.isEmpty && rest.starts(with: old)
            if matches { result += new.utf8 } else { result.append(byte) }
            rest = rest.dropFirst(matches ? old.count : 1)
        }
        return String(utf8: result)
    }

    package var isDigits: Bool { !isEmpty && utf8.allSatisfy(\.isDigit) }

    package var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }
}

extension UnsafeBufferPointer<UInt8> {
    fileprivate func offset(of part: String) -> Int? {
        var part = part
        return part.withUTF8 { wanted in
            guard let first = wanted.first else { return nil }
            return indices.first { self[$0] == first && self[$0...].starts(with: wanted) }
        }
    }
}

extension Unicode.Scalar {
    fileprivate var isBlank: Bool {
        isASCII
            ? value == 0x20 || (0x09...0x0D).contains(value)
            : properties.isWhitespace || self == "\u{FEFF}" || self == "\u{200B}"
    }
}

extension UInt8 {
    package var isDigit: Bool { (0x30...0x39).contains(self) }
    package var isLetter: Bool { (0x61...0x7A).contains(self | 0x20) }
    package var isHexDigit: Bool { isDigit || (0x61...0x66).contains(self | 0x20) }
}
