extension ImportFormat {
    static let andOTP: ImportFormat = ImportFormat(
        name: "andOTP",
        recognises: {
            $0.json == []
                || $0.json.elements.contains(where: isAndOTPEntry)
        },
        read: { source, imported in try imported.take(each: source.json.elements, andOTPDraft) })

    /// An encrypted andOTP backup. It has no signature, so it matches whatever binary data is left.
    static let andOTPEncrypted: ImportFormat = ImportFormat(
        name: "andOTP", recognises: { !$0.isText && $0.bytes.count >= 30 }
    ) { source, imported in
        let bytes = source.bytes
        let iterations = Int(bigEndianBytes: bytes.prefix(4))
        let derivation = try? KeyDerivation.pbkdf2(.sha1, salt: Array(bytes[4..<16]), iterations: iterations)
        let entries: JSON

        do {
            entries = try source.decryptJSON { password in
                if let key = try derivation?.key(from: password),
                    let plaintext = try Cipher.openGCM(nonceFirst: bytes[16...], key: key)
                {
                    return plaintext
                }

                // Old backups have no header, and only hash the password.
                return try Cipher.openGCM(nonceFirst: bytes[...], key: KeyDerivation.sha256(password)).decrypted()
            }
        } catch  where Failure(reporting: error).status == .passphrase {
            // With no password to try, nothing suggests that this is a backup at all.
            let failure = Failure(reporting: error)
            let wasTried = error is ImportError
            throw Failure(
                """
                it is in no format that checkem knows, unless it is an encrypted andOTP backup; if so, \
                \(failure.problem)
                """,
                remedy: failure.remedy, status: wasTried || derivation != nil ? .passphrase : .failure)
        }
        try imported.take(each: entries.elements, andOTPDraft)
    }

    /// Other apps have `label` and `secret` too, beside fields that this reader would pass over.
    private static func isAndOTPEntry(_ entry: JSON) -> Bool {
        let known: Set = ["secret", "issuer", "label", "digits", "type", "algorithm", "period", "counter", "tags"]
        let hasOnlyKnown = Record(json: entry)?.members.allSatisfy { known.contains($0.key) } == true
        return entry.has("label", "secret")
            && (entry.has("thumbnail") || (hasOnlyKnown && (entry.has("issuer") || entry.has("type"))))
    }

    private static func andOTPDraft(_ entry: JSON) -> AccountDraft {
        var issuer = entry["issuer"].words
        var name = entry["label"].words

        // Old backups have only a label, like "Issuer - name" or "Issuer - Issuer:name".
        if entry["issuer"] == .null, let parts = name.cut(at: " - ") {
            (issuer, name) = Label.split(parts.after, issuer: parts.before)
        }

        var draft = AccountDraft(
            secret: .base32(entry["secret"].words), issuer: issuer, name: name, type: entry["type"].scalar,
            parameters: entry)
        draft.groups = entry["tags"].strings
        return draft
    }
}
