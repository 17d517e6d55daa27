import Libc

extension String {
    private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// The text of a file however it was saved: UTF-8 or UTF-16, with or without a byte order mark, or else
    /// Windows-1252.
    package init(fileContents bytes: [UInt8]) {
        if let encoding = Self.utf16Encoding(of: bytes) {
            let text = String(bytes, convertedFrom: encoding, unitSize: 2)
            self.init(text.unicodeScalars.drop { $0 == "\u{FEFF}" })
        } else if bytes.starts(with: Self.utf8Mark) {
            self.init(utf8: bytes.dropFirst(Self.utf8Mark.count))
        } else {
            self.init(utf8OrWindows1252: bytes)
        }
    }

    init(utf8OrWindows1252 bytes: [UInt8]) {
        self = String(validating: bytes, as: UTF8.self) ?? String(bytes, convertedFrom: "WINDOWS-1252", unitSize: 1)
    }

    /// Whether the bytes are UTF-8 or UTF-16. `init(fileContents:)` reads any others as Windows-1252.
    package static func isUnicode(fileContents bytes: [UInt8]) -> Bool {
        utf16Encoding(of: bytes) != nil || bytes.starts(with: utf8Mark)
            || String(validating: bytes, as: UTF8.self) != nil
    }

    /// The name that iconv has for the byte order of UTF-16 text, or nil for other text.
    private static func utf16Encoding(of bytes: [UInt8]) -> String? {
        // With no byte order mark, ASCII shows as a zero in every other byte.
        let zeros = bytes.prefix(8).map { $0 == 0 }
        if bytes.starts(with: [0xFE, 0xFF]) || zeros == (0..<8).map({ $0 % 2 == 0 }) { return "UTF-16BE" }
        if bytes.starts(with: [0xFF, 0xFE]) || zeros == (0..<8).map({ $0 % 2 == 1 }) { return "UTF-16LE" }
        return nil
    }

    /// Converts with the C library's iconv. A unit that stands for no character becomes the replacement character.
    private init(_ bytes: [UInt8], convertedFrom encoding: String, unitSize: Int) {
        self = ""
        guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else { return }
        defer { iconv_close(converter) }

        var input = bytes.map(CChar.init(truncatingIfNeeded:))
        var inputLeft = input.count - input.count % unitSize
        var outputLeft = 3 * input.count

        self = input.withUnsafeMutableBufferPointer { input in
            String(unsafeUninitializedCapacity: outputLeft) { output in
                var source = input.baseAddress
                var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)

                // `String` itself repairs a byte that is not UTF-8.
                while inputLeft > 0, iconv(converter, &source, &inputLeft, &target, &outputLeft) == -1 {
                    target?.pointee = CChar(truncatingIfNeeded: 0xFF)
                    target = target?.successor()
                    outputLeft -= 1
                    source = source?.advanced(by: unitSize)
                    inputLeft -= unitSize
                }
                return 3 * input.count - outputLeft
            }
        }
    }
}
