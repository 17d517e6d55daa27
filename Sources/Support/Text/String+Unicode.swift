import CUTF8Proc

extension String {
    package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

    /// The text that a C function wrote into a buffer: up to the first NUL, if there is one.
    init(cText buffer: some Collection<CChar>) {
        self.init(utf8: buffer.prefix { $0 != 0 }.map(UInt8.init(truncatingIfNeeded:)))
    }

    /// The text with control and bidirectional characters replaced, so that it cannot steer a terminal.
    package var sanitized: String {
        guard unicodeScalars.contains(where: \.steersDisplay) else { return self }
        return String(String.UnicodeScalarView(unicodeScalars.map { $0.steersDisplay ? "\u{FFFD}" : $0 }))
    }

    /// The text as look-ups compare it: as it is shown, without case or accents.
    package var folded: String {
        if isPlainASCII { return lowercased() }
        let options = UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_CASEFOLD.rawValue
        var result = String.UnicodeScalarView()
        for scalar in String(utf8: mapped(SecretBytes(sanitized.utf8), options: options)).unicodeScalars
        where !(0x300...0x36F).contains(scalar.value) {
            result.append(Self.unstrokedLetters[scalar] ?? scalar)
        }
        return String(result)
    }

    /// How many terminal columns the text takes.
    package var width: Int {
        isPlainASCII ? utf8.count : unicodeScalars.reduce(0) { $0 + Int(utf8proc_charwidth(Int32($1.value))) }
    }

    package var isPlainASCII: Bool {
        var text = self
        return text.withUTF8 { $0.allSatisfy { (0x20..<0x7F).contains($0) } }
    }

    // Unicode gives these no decomposition, but people type them as the plain letter.
    private static let unstrokedLetters: [Unicode.Scalar: Unicode.Scalar] = ["ø": "o", "ł": "l", "đ": "d", "ı": "i"]
}

extension Unicode.Scalar {
    /// Zero-width spaces, soft hyphens, direction marks and the like, which pages add to text without showing them.
    package var isInvisible: Bool { !isASCII && properties.isDefaultIgnorableCodePoint }

    /// Whether it is a control or bidirectional character.
    package var steersDisplay: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x61C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension SecretBytes {
    /// The text in Unicode normal form C. Bytes that are not UTF-8 stay as they are.
    package var composed: SecretBytes { mapped(self, options: UTF8PROC_COMPOSE.rawValue | UTF8PROC_STABLE.rawValue) }
}

/// The text after utf8proc's mapping with `options`. It works in locked memory, because passphrases pass through it.
private func mapped(_ text: SecretBytes, options: UInt32) -> SecretBytes {
    let options = utf8proc_option_t(options)
    return text.withPointer { input in
        let count = utf8proc_decompose(input, text.count, nil, 0, options)
        guard count > 0 else { return text }

        var length = -1
        let work = SecretBytes(count: (count + 1) * 4) { bytes in
            let scalars = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: Int32.self)
            length = utf8proc_reencode(scalars, utf8proc_decompose(input, text.count, scalars, count, options), options)
        }
        return length < 0 ? text : SecretBytes(work.prefix(length))
    }
}
