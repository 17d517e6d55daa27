extension ImportFormat {
    static let twoFAS: ImportFormat = ImportFormat(
        name: "2FAS", recognises: { $0.has("schemaVersion", "services") || $0.has("servicesEncrypted") }
    ) { source, imported in
        let services =
            try source.json["servicesEncrypted"].words.isEmpty
            ? source.json.requiredList("services") : decryptTwoFAS(source)
        let groups = source.json["groups"].names(by: "id")
        let order = TwoFASOrder(services: services, groups: source.json["groups"].elements)

        try imported.take(each: services, rank: order.rank) { service in
            let otp = service["otp"]
            let issuer = service["name"].words.trimmed.nonEmpty ?? otp["issuer"].words
            // Old files have only the label, which may start with the issuer.
            let labelled = Label.split(otp["label"].words, issuer: otp["issuer"].words.nonEmpty ?? issuer).name
            let name = otp["account"].string ?? (labelled == issuer ? "" : labelled)

            var draft = AccountDraft(
                secret: .base32(service["secret"].words), issuer: issuer, name: name,
                type: otp["tokenType"].scalar, parameters: otp)
            draft.groups = [groups[service["groupId"].words]].compactMap { $0 }
            return draft
        }
    }

    private static func decryptTwoFAS(_ source: Source) throws -> [JSON] {
        guard let services = TwoFASBox(source.json["servicesEncrypted"]) else {
            throw ImportError.damaged("`servicesEncrypted` is garbled")
        }

        return try source.decryptJSON { password in
            if let plaintext = try services.open(with: password) { return plaintext }

            // The reference is a fixed text under the same password, so it shows which of the two is at fault.
            guard let reference = TwoFASBox(source.json["reference"]) else { throw ImportError.wrongPasswordOrDamaged }
            throw try reference.open(with: password) == nil ? ImportError.wrongPassword : .altered
        }.elements
    }
}

/// One of 2FAS's encrypted values, written as `CIPHERTEXT:SALT:NONCE`.
private struct TwoFASBox {
    private let ciphertext: [UInt8]
    private let salt: [UInt8]
    private let nonce: [UInt8]

    init?(_ json: JSON) {
        let parts = json.words.components(separatedBy: ":", atMost: 4).compactMap(BinaryText.base64.bytes)
        guard parts.count == 3 else { return nil }

        ciphertext = parts[0]
        salt = parts[1]
        nonce = parts[2]
    }

    func open(with password: SecretBytes) throws -> [UInt8]? {
        let key = try KeyDerivation.pbkdf2(.sha256, salt: salt, iterations: 10_000).key(from: password)
        return try Cipher.openGCM(ciphertext, nonce: nonce, key: key)
    }
}

/// The order in which 2FAS shows its services. Android numbers them all together, and iOS starts again in each group.
private struct TwoFASOrder {
    /// Each group's place in the order, by its id. Empty when the positions alone give the order.
    private let groupPlaces: [String: Int]

    init(services: [JSON], groups: [JSON]) {
        let positions = services.compactMap { $0["order"]["position"].integer }
        let startsAgain = Set(positions).count < positions.count
        let places = groups.enumerated().map { place, group in (group["id"].words, place + 1) }
        groupPlaces = startsAgain ? Dictionary(places) { first, _ in first } : [:]
    }

    func rank(of service: JSON) -> Int? {
        let position = Int(Int32(clamping: service["order"]["position"].integer ?? 0))
        return (groupPlaces[service["groupId"].words, default: 0] << 32) + position
    }
}
