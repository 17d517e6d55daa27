// Parsers in other modules ask these of every byte, so they are inlined.
extension UInt8 {
    @inlinable package static var lineFeed: UInt8 { 0x0A }
    @inlinable package static var carriageReturn: UInt8 { 0x0D }
    @inlinable package static var space: UInt8 { 0x20 }

    @inlinable package var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
    @inlinable package var isLowercaseLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self) }
    @inlinable package var isLetter: Bool { lowercasedIfLetter.isLowercaseLetter }
    package var isHexDigit: Bool { isDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains(lowercasedIfLetter) }

    /// Whether the byte is a space, a tab, or anything that ends a line or a page.
    @inlinable package var isWhitespace: Bool {
        self == .space || (UInt8(ascii: "\t") ... .carriageReturn).contains(self)
    }

    /// Whether this is a UTF-8 continuation byte: any byte of a character but its first.
    package var isContinuation: Bool { (self & 0xC0) == 0x80 }

    /// The byte with ASCII's lower-case bit set. Setting it never turns a non-letter into a letter.
    @inlinable var lowercasedIfLetter: UInt8 { self | 0x20 }
}
