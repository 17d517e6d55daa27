extension ImportFormat {
    private static let stratumSignature: String = "AUTHENTICATORPRO"
    private static let stratumLegacySignature: String = "AuthenticatorPro"

    static let stratum: ImportFormat = ImportFormat(
        name: "Stratum",
        recognises: {
            [stratumSignature, stratumLegacySignature].contains(String(utf8: $0.bytes.prefix(16)))
                || $0.has("Authenticators")
        }
    ) { source, imported in
        let content = source.has("Authenticators") ? source.json : try decryptStratum(source)
        let categories = content["Categories"].names(by: "Id", "Name")
        let memberships = Dictionary(grouping: content["AuthenticatorCategories"].elements) {
            $0["AuthenticatorSecret"].words
        }
        try imported.take(each: content.requiredList("Authenticators"), rank: { $0["Ranking"].integer }) { entry in
            let named = { (key: String, names: [String: String]) in entry[key].scalar.map { names[$0] ?? $0 } }
            var draft = AccountDraft(
                secret: .base32(entry["Secret"].words), issuer: entry["Issuer"].words, name: entry["Username"].words,
                type: named("Type", ["1": "hotp", "2": "totp", "3": "Mobile-OTP", "4": "steam", "5": "Yandex"]),
                parameters: entry,
                keys: AccountDraft.Keys(digits: "Digits", period: "Period", counter: "Counter"))
            draft.algorithm = named("Algorithm", ["0": "SHA1", "1": "SHA256", "2": "SHA512"])
            draft.groups = memberships[entry["Secret"].words, default: []].prefix(100).compactMap {
                categories[$0["CategoryId"].words]
            }
            return draft
        }
    }

    private static func decryptStratum(_ source: Source) throws -> JSON {
        let bytes = source.bytes
        guard bytes.count >= 60 else { throw ImportError.cutShort }

        if bytes.starts(with: stratumSignature.utf8) {
            let derivation = try KeyDerivation.argon2id(
                salt: Array(bytes[16..<32]), passes: 3, kibibytes: 65_536, lanes: 4)
            return try source.decryptJSON {
                try Cipher.openGCM(nonceFirst: bytes[32...], key: derivation.key(from: $0)).decrypted()
            }
        }

        let derivation = try KeyDerivation.pbkdf2(.sha1, salt: Array(bytes[16..<36]), iterations: 64_000)
        return try source.decryptJSON { password in
            // With no MAC, a wrong password now and then gives valid padding, but never valid JSON.
            let plaintext = try Cipher.openCBC(
                Array(bytes[52...]), start: Array(bytes[36..<52]), key: derivation.key(from: password))
            return try plaintext.flatMap { (try? JSON(export: $0)) == nil ? nil : $0 }.decrypted()
        }
    }
}
