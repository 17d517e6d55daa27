extension String {
    /// Calls `body` with each line that is not empty, and its number, whether lines end in LF, CRLF or CR.
    package func forEachLine(_ body: (_ line: String, _ number: Int) throws -> Void) rethrows {
        var text = self
        try text.withUTF8 { bytes in
            var start = 0
            var number = 1

            for index in 0...bytes.count where index == bytes.count || bytes[index] == 0x0A || bytes[index] == 0x0D {
                if index > start {
                    try body(String(decoding: bytes[start..<index], as: UTF8.self), number)
                }
                let endsCRLF = index < bytes.count && bytes[index] == 0x0A && index > 0 && bytes[index - 1] == 0x0D
                start = index + 1
                number = endsCRLF ? number : number + 1
            }
        }
    }
}
