extension ImportFormat {
    static let proton: ImportFormat = ImportFormat(
        name: "Proton Authenticator",
        recognises: {
            $0.has("version")
                && ($0.has("salt", "content") || $0.json["entries"].elements.contains { $0.has("content") })
        }
    ) { source, imported in
        let content = source.has("entries") ? source.json : try decryptProton(source)
        try imported.take(each: content.requiredList("entries"), label: { $0["content"]["name"].string }) { entry in
            let uri = entry["content"]["uri"].words
            var draft = try AccountDraft(field: uri, user: entry["content"]["name"].words)

            // Proton writes a Steam key in Base32 or in Base64, and reads it in that order.
            if let key = uri.after(prefix: "steam://"), key.utf8.contains(where: "0189+/".utf8.contains) {
                draft.secret = .base64(key)
            }

            draft.note = entry["note"].words
            return draft
        }
    }

    private static func decryptProton(_ source: Source) throws -> JSON {
        let derivation = try KeyDerivation.argon2id(
            salt: source.json.requiredBytes("salt", as: .base64), passes: 2, kibibytes: 19_456, lanes: 1)
        let sealed = try source.json.requiredBytes("content", as: .base64)
        return try source.decryptJSON {
            try Cipher.openGCM(
                nonceFirst: sealed[...], key: derivation.key(from: $0), authenticating: "proton.authenticator.export.v1"
            ).decrypted()
        }
    }
}
