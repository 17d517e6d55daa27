extension ImportFormat {
    /// Any other format inside an OpenPGP message, as Proton Pass, andOTP and WinAuth can write.
    static let openPGP: ImportFormat = ImportFormat(
        name: "any of these under OpenPGP", recognises: { OpenPGPMessage($0) != nil }
    ) { source, imported in
        let gpg = try GnuPG(aids: source.aids)
        let plaintext =
            if OpenPGPMessage(source) == .underPassphrase || source.aids.isPasswordInFile {
                try source.decrypt { try gpg.decrypt(source.bytes, password: $0) }
            } else {
                try source.decryptWithoutPassword { try gpg.decrypt(source.bytes, password: nil) }
            }
        try imported.take(source.part(plaintext), as: ImportFormat.packable)
    }
}

/// What a message's first packet says of how to open it: RFC 9580, section 4.2.
private enum OpenPGPMessage {
    case underPassphrase, underKey

    private static let passphraseTags: Set<UInt8> = [0x8C, 0x8D, 0xC3]

    init?(_ source: Source) {
        let firstByte: UInt8?
        if source.opening.hasPrefix("-----begin pgp message") {
            firstByte = Self.firstByte(inArmour: source.text)
        } else if Self.startsWithPackets(source.bytes) {
            firstByte = source.bytes.first
        } else {
            return nil
        }
        self = Self.passphraseTags.contains(firstByte ?? 0) ? .underPassphrase : .underKey
    }

    private static func firstByte(inArmour text: String) -> UInt8? {
        let lines = text.prefix(4096).split(whereSeparator: \.isNewline).map(\.trimmed)
        let body = lines.first { !$0.isEmpty && !$0.hasPrefix("-") && !$0.contains(":") }
        return body.flatMap { BinaryText.base64.bytes(String($0.prefix(4))) }?.first
    }

    /// Whether the bytes start like an encrypted message: a session key packet, and then another or the data.
    /// OpenPGP has no file signature.
    private static func startsWithPackets(_ bytes: [UInt8]) -> Bool {
        guard bytes.count > 4 else { return false }

        let first = Int(bytes[1])
        let second = Int(bytes[2])
        let next: Int
        switch bytes[0] {
        case 0x84, 0x8C: next = 2 + first
        case 0x85, 0x8D: next = 3 + (first << 8) + second
        case 0xC1, 0xC3: next = first < 192 ? 2 + first : 3 + ((first - 192) << 8) + second + 192
        default: return false
        }

        let followers: Set<UInt8> = [0x84, 0x85, 0x8C, 0x8D, 0xC1, 0xC3, 0xC9, 0xD2, 0xD4, 0xA4, 0xA5, 0xA6, 0xA7]
        let hasVersion = bytes[2...3].contains { $0 >= 3 && $0 <= 6 }
        return hasVersion && next < bytes.count && followers.contains(bytes[next])
    }
}
