extension ImportFormat {
    static let bitwarden: ImportFormat = ImportFormat(
        name: "Bitwarden",
        recognises: {
            $0.json["encrypted"].bool != nil
                && ($0.json["items"].array?.allSatisfy { !$0.has("secret") } == true || $0.json["data"].string != nil)
        }
    ) { source, imported in
        let content = source.json["encrypted"] == true ? try decryptBitwarden(source) : source.json
        let folders = content["folders"].names(by: "id").merging(content["collections"].names(by: "id")) { $1 }

        for (index, item) in try content.requiredList("items").enumerated() {
            let login = Login(
                title: item["name"].words, user: item["login"]["username"].words, keys: [item["login"]["totp"].words],
                note: item["notes"].words,
                groups: ([item["folderId"].words] + item["collectionIds"].strings).compactMap { folders[$0] },
                isBinned: item["deletedDate"] != .null, otherFields: item["fields"])
            try imported.take(login, at: "item \(index + 1)")
        }
    }

    private static func decryptBitwarden(_ source: Source) throws -> JSON {
        let json = source.json
        guard json["passwordProtected"] == true else {
            throw ImportError.otherKind(
                "an account-restricted Bitwarden export, which no password opens",
                remedy: "export again, and choose \"Password protected\"")
        }

        // The salt looks like Base64, but is used as it stands.
        let salt = Array(json["salt"].words.utf8)
        let iterations = try json.requiredNumber("kdfIterations")
        let derivation: KeyDerivation =
            switch json["kdfType"].integer ?? 0 {
            case 0: try .pbkdf2(.sha256, salt: salt, iterations: iterations)
            case 1:
                try .argon2id(
                    salt: Array(KeyDerivation.sha256(SecretBytes(salt))), passes: iterations,
                    kibibytes: Int(Int32(clamping: json.requiredNumber("kdfMemory"))) * 1024,
                    lanes: json.requiredNumber("kdfParallelism"))
            default: throw ImportError.damaged("`kdfType` is unknown")
            }
        guard let data = BitwardenBox(json["data"]) else { throw ImportError.damaged("`data` is garbled") }

        return try source.decryptJSON { password in
            let key = try derivation.key(from: password)
            if let plaintext = try data.open(with: key) { return plaintext }

            // This is a random text under the same key, so it shows which of the two is at fault.
            guard let validation = BitwardenBox(json["encKeyValidation_DO_NOT_EDIT"]) else {
                throw ImportError.wrongPasswordOrDamaged
            }

            throw try validation.open(with: key) == nil ? ImportError.wrongPassword : .altered
        }
    }
}

/// One of Bitwarden's encrypted values, written as `2.IV|CIPHERTEXT|MAC`.
private struct BitwardenBox {
    private let start: [UInt8]
    private let ciphertext: [UInt8]
    private let mac: SecretBytes

    init?(_ json: JSON) {
        let texts = json.words.after(prefix: "2.")?.components(separatedBy: "|", atMost: 4) ?? []
        let parts = texts.compactMap(BinaryText.base64.bytes)
        guard parts.count == 3 else { return nil }

        start = parts[0]
        ciphertext = parts[1]
        mac = SecretBytes(parts[2])
    }

    func open(with key: SecretBytes) throws -> [UInt8]? {
        // HKDF-Expand, with no extract step.
        let subkey = { (purpose: String) in Algorithm.sha256.hmac(of: Array(purpose.utf8) + [1], key: key) }
        guard Algorithm.sha256.hmac(of: start + ciphertext, key: subkey("mac")) == mac else { return nil }
        return try Cipher.openCBC(ciphertext, start: start, key: subkey("enc"))
    }
}
