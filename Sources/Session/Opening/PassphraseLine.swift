import Support

/// The first line of a passphrase file, or of a command's output.
struct PassphraseLine {
    let passphrase: SecretBytes
    /// The passphrase as release 1.0.0 read it from the same file, if that differs.
    ///
    /// That release cut UTF-16 at the first byte 0x0A, even inside a character such as 上, and knew UTF-16 only by its
    /// byte order mark. Vaults made so must still open with their files.
    let formerReading: SecretBytes?

    init(_ passphrase: SecretBytes, formerReading: SecretBytes? = nil) {
        self.passphrase = passphrase
        self.formerReading = formerReading == passphrase || formerReading?.isEmpty == true ? nil : formerReading
    }

    /// Reads one line and no further, since what follows on a pipe may be meant for the command.
    init(reading source: Descriptor, limit: Int) throws(SystemError) {
        let raw = SecretBuffer()
        let readByte = { () throws(SystemError) -> Bool in
            guard raw.count <= limit else { throw .tooLarge }
            try source.wait(until: nil)
            return try raw.read(from: source, atMost: 1) > 0
        }
        while raw.last != 0x0A, try readByte() {}

        let firstBytes = raw.bytes.withoutLineEnd
        guard let order = UTF16Order(of: firstBytes) else {
            self.init(firstBytes.starts(with: [0xEF, 0xBB, 0xBF]) ? SecretBytes(firstBytes.dropFirst(3)) : firstBytes)
            return
        }

        while !order.endsLine(raw.bytes), try readByte() {}
        let text = String(fileContents: (order.isMarked ? [] : order.mark) + Array(raw.bytes))
        let former =
            order.isMarked
            ? SecretBytes(String(fileContents: Array(firstBytes)).utf8.prefix { $0 != 0x0D }) : firstBytes
        self.init(SecretBytes(text.utf8.prefix { $0 != 0x0A && $0 != 0x0D }), formerReading: former)
    }
}

/// How a file that Windows saved as "Unicode" is laid out.
private struct UTF16Order {
    let isBigEndian: Bool
    let isMarked: Bool

    init?(of bytes: SecretBytes) {
        let zeros = bytes.prefix(4).map { $0 == 0 }
        isMarked = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        isBigEndian = isMarked ? bytes.first == 0xFE : bytes.first == 0

        guard isMarked || zeros == [true, false, true, false] || zeros == [false, true, false, true] else { return nil }
    }

    var mark: [UInt8] { isBigEndian ? [0xFE, 0xFF] : [0xFF, 0xFE] }

    func endsLine(_ bytes: SecretBytes) -> Bool {
        bytes.count.isMultiple(of: 2) && bytes.suffix(2).elementsEqual(isBigEndian ? [0, 0x0A] : [0x0A, 0])
    }
}

extension SecretBytes {
    fileprivate var withoutLineEnd: SecretBytes {
        var line = self[...]
        if line.last == 0x0A { line = line.dropLast() }
        if line.last == 0x0D { line = line.dropLast() }
        return SecretBytes(line)
    }
}
