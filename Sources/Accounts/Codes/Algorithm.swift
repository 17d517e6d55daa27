import CHMAC

/// The hash inside an account's HMAC.
package enum Algorithm: String, CaseIterable, Sendable {
    case sha1 = "SHA1"
    case sha256 = "SHA256"
    case sha512 = "SHA512"

    /// Reads an algorithm's name in the forms that real exports use, such as `sha-256`, `HmacSHA1` and
    /// `Algorithm.sha1`.
    package init(named name: String) throws(AccountError) {
        var bare = String(utf8: name.uppercased().utf8.filter { $0.isLetter || $0.isDigit })
        for decoration in ["HASH", "ALGORITHM", "HMAC"] { bare = bare.after(prefix: decoration) ?? bare }
        guard let algorithm = Algorithm(rawValue: bare) else { throw .unsupportedAlgorithm(name) }
        self = algorithm
    }

    package func hmac(of message: [UInt8], key: SecretBytes) -> SecretBytes {
        SecretBytes(count: ck_digest_size(hashInC)) { digest in
            withHMAC(key: key) { ck_hmac_of($0, message, message.count, digest) }
        }
    }

    /// A truncated HMAC, by which only someone who has the key can recognise `text`.
    ///
    /// A code's own message is eight bytes, and this one is longer, so a tag says nothing about any code.
    package func tag(of text: String, key: SecretBytes) -> UInt64 {
        UInt64(bigEndianBytes: hmac(of: Array("checkem \(text)".utf8), key: key).prefix(8))
    }

    /// Gives `body` the key with its pads hashed, and then wipes that.
    package func withHMAC(key: SecretBytes, _ body: (UnsafePointer<ck_hmac>) -> Void) {
        var hmac = ck_hmac()
        key.withPointer { ck_hmac_init(&hmac, hashInC, $0, key.count) }
        body(&hmac)
        ck_hmac_wipe(&hmac)
    }

    package var hashInC: ck_hash {
        switch self {
        case .sha1: CK_SHA1
        case .sha256: CK_SHA256
        case .sha512: CK_SHA512
        }
    }
}
