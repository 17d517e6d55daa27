import OneTimeCodes
import Platform
import Text

extension ImportFormat {
    static let twoFAS: ImportFormat = ImportFormat(
        name: "2FAS", recognises: { $0.has("schemaVersion", "services") || $0.has("servicesEncrypted") }
    ) { source, harvest in
        let services =
            try source.json["servicesEncrypted"].words.isEmpty
            ? source.json.requiredList("services") : decryptTwoFAS(source)
        let groups = source.json["groups"].names(by: "id")
        try harvest.take(each: services, rank: { $0["order"]["position"].integer }) { service in
            let otp = service["otp"]
            let issuer = service["name"].words.trimmed.nonEmpty ?? otp["issuer"].words
            var draft = AccountDraft(
                secret: .base32(service["secret"].words), issuer: issuer, name: otp["account"].words,
                type: otp["tokenType"].scalar, parameters: otp)
            draft.groups = [groups[service["groupId"].words]].compactMap { $0 }
            return draft
        }
    }

    private static func decryptTwoFAS(_ source: Source) throws -> [JSON] {
        let open = { (field: String) -> ((SecretBytes) throws -> [UInt8]?)? in
            let parts = source.json[field].words.pieces(separatedBy: ":", atMost: 4).compactMap(BinaryText.base64.bytes)
            guard parts.count == 3 else { return nil }
            return {
                Cipher.openGCM(
                    parts[0], nonce: parts[2],
                    key: try KeyDerivation.pbkdf2(.sha256, salt: parts[1], iterations: 10_000).key(from: $0))
            }
        }
        guard let openServices = open("servicesEncrypted") else {
            throw ImportError.damaged("`servicesEncrypted` is garbled")
        }
        return try source.decryptJSON { password in
            if let plaintext = try openServices(password) { return plaintext }
            // The reference is a fixed text under the same password, so it shows which of the two is at fault.
            guard let openReference = open("reference") else { throw ImportError.wrongPasswordOrDamaged }
            throw try openReference(password) == nil
                ? ImportError.wrongPassword : .damaged("the password is right, but the content has been altered")
        }.elements
    }
}
