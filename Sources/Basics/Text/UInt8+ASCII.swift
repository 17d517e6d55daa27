extension UInt8 {
    package static let lineFeed: UInt8 = 0x0A
    package static let carriageReturn: UInt8 = 0x0D
    package static let space: UInt8 = 0x20

    package var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
    package var isLowercaseLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self) }
    package var isLetter: Bool { lowercasedIfLetter.isLowercaseLetter }
    package var isHexDigit: Bool { isDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains(lowercasedIfLetter) }

    /// A space, a tab, or anything that ends a line or a page.
    package var isWhitespace: Bool { self == .space || (UInt8(ascii: "\t") ... .carriageReturn).contains(self) }

    /// In UTF-8, any byte of a character but its first.
    package var isContinuation: Bool { (self & 0xC0) == 0x80 }

    /// The cases of a letter differ in one bit. No other byte becomes a letter by setting it.
    private var lowercasedIfLetter: UInt8 { self | 0x20 }
}
