extension String {
    /// The text of a file in UTF-8, or in UTF-16 with its byte order mark. Nil for anything else, which could only be
    /// guessed at.
    package init?(unicodeFile bytes: [UInt8]) {
        let text =
            bytes.utf16Units.map { String(validating: $0, as: UTF16.self) } ?? String(validating: bytes, as: UTF8.self)
        guard let text, !text.utf8.contains(0) else { return nil }
        self = text.withoutByteOrderMark
    }

    /// The same for any bytes, in which what is no character becomes the replacement character.
    package init(fileContents bytes: [UInt8]) {
        self =
            (bytes.utf16Units.map { String(decoding: $0, as: UTF16.self) } ?? String(utf8: bytes)).withoutByteOrderMark
    }

    private var withoutByteOrderMark: String { after(prefix: "\u{FEFF}") ?? self }
}

extension Failure {
    /// The refusal of text that `String(unicodeFile:)` does not read. `subject` is what to call it.
    package static func notUnicode(_ subject: String) -> Failure {
        Failure(
            "\(subject) is not UTF-8, nor UTF-16 with a byte order mark",
            remedy: "convert it from the encoding that it has, as in `iconv -f WINDOWS-1252 -t UTF-8 FILE`")
    }
}

extension [UInt8] {
    /// The code units, if the bytes start with a byte order mark of UTF-16.
    fileprivate var utf16Units: [UInt16]? {
        guard starts(with: [0xFE, 0xFF]) || starts(with: [0xFF, 0xFE]) else { return nil }
        let high = first == 0xFE ? 0 : 1
        return stride(from: 0, to: count - 1, by: 2).map { UInt16(self[$0 + high]) << 8 | UInt16(self[$0 + 1 - high]) }
    }
}
