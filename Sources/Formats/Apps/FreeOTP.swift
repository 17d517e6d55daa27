extension ImportFormat {
    /// FreeOTP 2's `externalBackup.xml`, which is not XML.
    static let freeOTP: ImportFormat = ImportFormat(
        name: "FreeOTP", recognises: { JavaStringMap.isOne($0.bytes) && $0.text.contains(text: "mCipher") }
    ) { source, imported in
        let members = try JavaStringMap(source.bytes).members
        let json = { (text: String?) in (try? JSON(export: (text ?? "").utf8)) ?? .null }
        let masterKey = try freeOTPMasterKey(json(members["masterKey"]), source: source)

        // Each token is two members: `ID` has its key, and `ID-token` all the rest.
        let ids = Set(members.keys.map { $0.hasSuffix("-token") ? String($0.dropLast(6)) : $0 })
        let tokens = ids.subtracting(["masterKey"]).sorted().map { id -> JSON in
            ["token": json(members[id + "-token"]), "key": json(json(members[id])["key"].string)]
        }
        let label = { (entry: JSON) in AccountDraft(freeOTPToken: entry["token"], secret: []).label.text }

        // The backup keeps no order.
        let sorted = tokens.map { (label: label($0), token: $0) }.sorted { $0.label < $1.label }.map(\.token)
        try imported.take(each: sorted, label: label) { entry in
            guard entry.has("token"), let secret = try? FreeOTPBox(entry["key"]).open(with: masterKey) else {
                throw Failure("its key or its settings are missing or damaged", remedy: "make the backup again")
            }
            return AccountDraft(freeOTPToken: entry["token"], secret: secret)
        }

        for entry in sorted where entry["token"]["type"].words.lowercased() == "hotp" {
            imported.warn(
                "FreeOTP's backup may have an old counter for \(imported.name(label(entry), at: nil))",
                remedy: "if the site refuses its codes, raise it with `checkem edit ACCOUNT --counter N`")
        }
    }

    private static func freeOTPMasterKey(_ recipe: JSON, source: Source) throws -> SecretBytes {
        let hashName = recipe["mAlgorithm"].words.lowercased().after(prefix: "pbkdf2with") ?? ""
        guard let hash = try? Algorithm(named: hashName), let salt = recipe["mSalt"].javaBytes else {
            throw ImportError.damaged("`masterKey` is missing or garbled")
        }

        let derivation = try KeyDerivation.pbkdf2(hash, salt: salt, iterations: recipe.requiredNumber("mIterations"))
        let box = try FreeOTPBox(recipe["mEncryptedKey"])
        return try source.decrypt { SecretBytes(try box.open(with: derivation.key(from: $0)).decrypted()) }
    }
}

/// A value under AES-GCM.
private struct FreeOTPBox {
    private let sealed: [UInt8]
    private let nonce: ArraySlice<UInt8>
    private let purpose: String

    init(_ json: JSON) throws(ImportError) {
        guard let sealed = json["mCipherText"].javaBytes, let parameters = json["mParameters"].javaBytes else {
            throw .damaged("an encrypted key is garbled")
        }

        // In DER, the nonce is an OCTET STRING, either bare or first in a SEQUENCE. Each adds a tag and a length.
        let sequenceTag: UInt8 = 0x30
        nonce = parameters.dropFirst(parameters.first == sequenceTag ? 4 : 2).prefix(Cipher.nonceSize)
        self.sealed = sealed
        purpose = json["mToken"].words
    }

    func open(with key: SecretBytes) throws -> [UInt8]? {
        try Cipher.openGCM(sealed, nonce: nonce, key: key, authenticating: purpose)
    }
}

extension AccountDraft {
    /// Reads a token of FreeOTP, or of its fork FreeOTP+, which describes one in the same way.
    init(freeOTPToken token: JSON, secret: [UInt8]) {
        self.init(
            secret: .bytes(secret), issuer: token["issuerExt"].words.nonEmpty ?? token["issuerInt"].words,
            name: token["label"].words, type: token["type"].scalar, parameters: token, keys: Keys(algorithm: "algo"))
        if issuer == "Steam", type?.lowercased() != "hotp" { type = "steam" }
    }
}

extension JSON {
    /// A list of Java's signed bytes.
    var javaBytes: [UInt8]? {
        let numbers = elements.compactMap(\.integer).filter((-128...255).contains)
        return numbers.count == array?.count ? numbers.map(UInt8.init(truncatingIfNeeded:)) : nil
    }
}
