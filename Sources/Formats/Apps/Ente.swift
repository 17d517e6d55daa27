extension ImportFormat {
    /// Ente's encrypted export. It decrypts to a URI list, which is what Ente's plain export is.
    static let enteEncrypted: ImportFormat = ImportFormat(
        name: "Ente Auth", recognises: { $0.has("kdfParams", "encryptedData") }
    ) { source, imported in
        let recipe = source.json["kdfParams"]
        let derivation = try KeyDerivation.argon2id(
            salt: recipe.requiredBytes("salt", as: .base64), passes: recipe.requiredNumber("opsLimit"),
            kibibytes: recipe.requiredNumber("memLimit") / 1024, lanes: 1)
        let sealed = try source.json.requiredBytes("encryptedData", as: .base64)
        let header = try source.json.requiredBytes("encryptionNonce", as: .base64)
        let plaintext = try source.decrypt {
            try Cipher.openStream(sealed, header: header, key: derivation.key(from: $0)).decrypted()
        }
        try imported.takeURIs(in: String(fileContents: plaintext))
    }
}
