extension ImportFormat {
    static let aegis: ImportFormat = ImportFormat(name: "Aegis", recognises: { $0.has("header", "db") }) {
        source, imported in
        let content = source.json["db"].string == nil ? source.json["db"] : try decryptAegis(source)
        let groups = content["groups"].names(by: "uuid")
        try imported.take(each: content.requiredList("entries")) { entry in
            var draft = AccountDraft(
                secret: .base32(entry["info"]["secret"].words), issuer: entry["issuer"].words,
                name: entry["name"].words,
                type: entry["type"].scalar, parameters: entry["info"], keys: AccountDraft.Keys(algorithm: "algo"))

            // Old versions offered MD5 but never used it, except for Mobile-OTP.
            if draft.algorithm == "MD5" { draft.algorithm = Algorithm.sha1.rawValue }
            draft.note = entry["note"].words
            draft.groups =
                entry["groups"].strings.compactMap { groups[$0] } + [entry["group"].words].compactMap(\.nonEmpty)
            return draft
        }
    }

    /// Decrypts an Aegis vault.
    /// A password opens a slot, which holds the key to the content, so a wrong password can be told from damage.
    private static func decryptAegis(_ source: Source) throws -> JSON {
        let header = source.json["header"]
        let passwordSlots = header["slots"].elements.filter { $0["type"] == 1 }
        guard !passwordSlots.isEmpty else { throw ImportError.damaged("it has no password slot") }
        guard passwordSlots.count <= 100 else { throw ImportError.tooCostly }

        let slots = try passwordSlots.map { slot in
            let derivation = try KeyDerivation.scrypt(
                salt: slot.requiredBytes("salt", as: .hex), n: slot.requiredNumber("n"), r: slot.requiredNumber("r"),
                p: slot.requiredNumber("p"), share: passwordSlots.count)
            return (derivation: derivation, box: try sealedBox(slot.requiredBytes("key", as: .hex), slot["key_params"]))
        }
        let content = try sealedBox(source.json.requiredBytes("db", as: .base64), header["params"])

        return try source.decryptJSON { password in
            for slot in slots {
                let slotKey = try slot.derivation.key(from: password)
                guard let masterKey = try Cipher.openGCM(nonceFirst: slot.box, key: slotKey) else { continue }

                guard let plaintext = try Cipher.openGCM(nonceFirst: content, key: SecretBytes(masterKey)) else {
                    throw ImportError.altered
                }
                return plaintext
            }
            throw ImportError.wrongPassword
        }
    }

    private static func sealedBox(_ ciphertext: [UInt8], _ parameters: JSON) throws -> ArraySlice<UInt8> {
        try (parameters.requiredBytes("nonce", as: .hex) + ciphertext + parameters.requiredBytes("tag", as: .hex))[...]
    }
}

extension ExportFormat {
    static let aegis: ExportFormat = ExportFormat(
        name: "aegis", canEncrypt: true, keepsNotesAndGroups: true, objection: { _ in nil }
    ) { accounts, password in
        let groupIDs = Dictionary(accounts.flatMap(\.groups).map { ($0, randomUUID()) }) { first, _ in first }
        let groups: [JSON] = groupIDs.sorted { $0.key < $1.key }.map { name, id in
            ["uuid": .string(id), "name": .string(name)]
        }
        let entries = accounts.map { aegisEntry($0, groupIDs: groupIDs) }
        let content: JSON = ["version": 3, "entries": .array(entries), "groups": .array(groups)]

        let plainHeader: JSON = ["slots": .null, "params": .null]
        let (header, body) = try password.map { try encryptAegis(content, password: $0) } ?? (plainHeader, content)
        return Array((JSON.line([("version", 1), ("header", header), ("db", body)]) + "\n").utf8)
    }

    private static func aegisEntry(_ account: Account, groupIDs: [String: String]) -> JSON {
        let generator = account.generator
        let (paceName, paceValue) =
            switch generator.pace {
            case .timed(let period): ("period", period.seconds)
            case .counted(let counter): ("counter", counter)
            }
        let info: JSON = [
            "secret": .secret(BinaryText.base32.secretText(generator.secret)),
            "algo": .string(generator.algorithm.rawValue),
            "digits": .integer(generator.digits),
            paceName: .integer(paceValue),
        ]
        return [
            "type": .string(generator.type), "uuid": .string(randomUUID()), "name": .string(account.label.name),
            "issuer": .string(account.label.issuer), "note": .string(account.note), "favorite": false, "icon": .null,
            "groups": JSON(account.groups.compactMap { groupIDs[$0] }), "info": info,
        ]
    }

    /// Encrypts the content at Aegis's own scrypt cost. A much larger one can exhaust a phone's memory.
    private static func encryptAegis(_ content: JSON, password: SecretBytes) throws -> (header: JSON, body: JSON) {
        let hex = { (bytes: [UInt8]) in JSON.string(BinaryText.hex.text(bytes)) }
        let masterKey = randomBytes(32)
        let salt = randomBytes(32)
        let slotKey = try KeyDerivation.scrypt(salt: salt, n: 32_768, r: 8, p: 1).key(from: password)
        let key = try Cipher.sealGCM(masterKey, key: slotKey)
        let body = try Cipher.sealGCM(Array(content.bytes), key: SecretBytes(masterKey))

        let slot: JSON = [
            "type": 1, "uuid": .string(randomUUID()), "key": hex(key.ciphertext),
            "key_params": ["nonce": hex(key.nonce), "tag": hex(key.tag)],
            "n": 32_768, "r": 8, "p": 1, "salt": hex(salt), "repaired": true, "is_backup": false,
        ]
        let header: JSON = ["slots": [slot], "params": ["nonce": hex(body.nonce), "tag": hex(body.tag)]]
        return (header, .string(BinaryText.base64.text(body.ciphertext)))
    }

    /// A random (version 4) UUID: RFC 9562, section 5.4.
    private static func randomUUID() -> String {
        var bytes = randomBytes(16)
        bytes[6] = (bytes[6] & 0x0F) | 0x40
        bytes[8] = (bytes[8] & 0x3F) | 0x80
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { BinaryText.hex.text(bytes[$0]) }.joined(separator: "-")
    }
}
