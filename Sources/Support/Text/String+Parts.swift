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
            guard let offset = bytes.offset(of: separator) else { return nil }

            let before = String(decoding: bytes[..<offset], as: UTF8.self)
            let after = String(decoding: bytes[(offset + separator.utf8.count)...], as: UTF8.self)
            return (before, after)
        }
    }

    /// The pieces between occurrences of an ASCII separator, empty ones included.
    /// At `limit`, the last piece has the rest.
    package func components(separatedBy separator: Unicode.Scalar, atMost limit: Int = .max) -> [String] {
        let pieces = Substring(self).utf8.split(
            separator: UInt8(ascii: separator), maxSplits: limit - 1, omittingEmptySubsequences: false)
        return pieces.map { String(Substring($0)) }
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
            if !old.isEmpty, rest.starts(with: old) {
                result += new.utf8
                rest = rest.dropFirst(old.count)
            } else {
                result.append(byte)
                rest = rest.dropFirst()
            }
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
        if isASCII { return UInt8(ascii: self).isWhitespace }
        return properties.isWhitespace || self == "\u{FEFF}" || self == "\u{200B}"
    }
}

extension String {
    /// Calls `body` with each line that is not empty, and its number, whether lines end in LF, CRLF or CR.
    package func forEachLine(_ body: (_ line: String, _ number: Int) throws -> Void) rethrows {
        var text = self
        try text.withUTF8 { bytes in
            var start = 0
            var number = 1

            while start < bytes.count {
                let end = bytes[start...].firstIndex { $0 == .lineFeed || $0 == .carriageReturn } ?? bytes.count
                if end > start { try body(String(decoding: bytes[start..<end], as: UTF8.self), number) }

                let endsInCRLF = end + 1 < bytes.count && bytes[end] == .carriageReturn && bytes[end + 1] == .lineFeed
                start = end + (endsInCRLF ? 2 : 1)
                number += 1
            }
        }
    }
}
