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
