import CSodium
import OneTimeCodes
import Platform
import Support
import Testing
import Text

@testable import Interchange

/// Seals the samples as each app would.
enum EncryptedSample: CaseIterable {
    case aegis, twoFAS, ente, andOTP, andOTPOld, bitwardenPBKDF2, bitwardenArgon2, proton, stratum, stratumLegacy

    private static let password = SecretBytes("sésame".utf8)

    /// Whether the format can tell a wrong password from damage.
    var knowsItsPassword: Bool { [.aegis, .twoFAS, .bitwardenPBKDF2, .bitwardenArgon2].contains(self) }

    func bytes(damaged: Bool = false) throws -> [UInt8] {
        let harm = { (bytes: [UInt8]) in damaged ? bytes.dropLast(20) + bytes.suffix(20).map { ~$0 } : bytes }
        let base64 = { (bytes: [UInt8]) in BinaryText.base64.text(bytes) }
        let salt = randomBytes(16)
        switch self {
        case .aegis:
            let file = try JSON(parsing: ExportFormat.aegis.write([Account(uri: Samples.uri)], Self.password))
            let body = JSON.string(base64(harm(try file.requiredBytes("db", as: .base64))))
            return Array(JSON.object(["header": file["header"], "db": body]).bytes)
        case .twoFAS:
            let key = try KeyDerivation.pbkdf2(.sha256, salt: salt, iterations: 10_000).key(from: Self.password)
            let (services, reference) = (try gcm(Samples.twoFASServices, key), try gcm("reference", key))
            let fields = [harm(services), reference].map {
                [Array($0[12...]), salt, Array($0[..<12])].map(base64).joined(separator: ":")
            }
            return Array(
                #"{"schemaVersion":4,"services":[],"servicesEncrypted":"\#(fields[0])","reference":"\#(fields[1])"}"#
                    .utf8)
        case .ente:
            var (key, header) = ([UInt8](repeating: 0, count: 32), [UInt8](repeating: 0, count: 24))
            var (state, sealed) = (
                crypto_secretstream_xchacha20poly1305_state(),
                [UInt8](repeating: 0, count: Samples.ente.utf8.count + 17)
            )
            #expect(
                crypto_pwhash(
                    &key, 32, "sésame", UInt64(Self.password.count), salt, 2, 65_536, crypto_pwhash_ALG_ARGON2ID13) == 0
            )
            crypto_secretstream_xchacha20poly1305_init_push(&state, &header, key)
            crypto_secretstream_xchacha20poly1305_push(
                &state, &sealed, nil, Samples.ente, UInt64(sealed.count - 17), nil, 0, 3)
            let recipe = #"{"memLimit":65536,"opsLimit":2,"salt":"\#(base64(salt))"}"#
            return Array(
                #"{"kdfParams":\#(recipe),"encryptedData":"\#(base64(harm(sealed)))","encryptionNonce":"\#(base64(header))"}"#
                    .utf8)
        case .andOTP:
            let key = try KeyDerivation.pbkdf2(.sha1, salt: Array(salt[..<12]), iterations: 1000).key(
                from: Self.password)
            return harm([0, 0, 3, 0xE8] + salt[..<12] + (try gcm(Samples.andOTP, key)))
        case .andOTPOld:
            return harm(try gcm(Samples.andOTP, KeyDerivation.sha256(Self.password)))
        case .bitwardenPBKDF2, .bitwardenArgon2:
            let text = Array(base64(salt).utf8)
            let key = try
                (self == .bitwardenPBKDF2
                ? KeyDerivation.pbkdf2(.sha256, salt: text, iterations: 3)
                : .argon2id(salt: Array(KeyDerivation.sha256(SecretBytes(text))), passes: 3, kibibytes: 2048, lanes: 4))
                .key(from: Self.password)
            let subkeys = try ["enc\u{1}", "mac\u{1}"].map { try Algorithm.sha256.hmac(of: Array($0.utf8), key: key) }
            let box = { (plaintext: String, alter: ([UInt8]) -> [UInt8]) in
                let ciphertext = try cbc(plaintext, subkeys[0], start: salt)
                let mac = Array(try Algorithm.sha256.hmac(of: salt + ciphertext, key: subkeys[1]))
                return "2." + [salt, alter(ciphertext), mac].map(base64).joined(separator: "|")
            }
            let file: JSON = [
                "encrypted": true, "passwordProtected": true, "salt": .string(base64(salt)),
                "kdfType": self == .bitwardenPBKDF2 ? 0 : 1,
                "kdfIterations": 3, "kdfMemory": 2, "kdfParallelism": 4,
                "data": .string(try box(Samples.bitwarden, harm)),
                "encKeyValidation_DO_NOT_EDIT": .string(try box("check") { $0 }),
            ]
            return Array(file.bytes)
        case .proton:
            let key = try KeyDerivation.argon2id(salt: salt, passes: 2, kibibytes: 19_456, lanes: 1).key(
                from: Self.password)
            let content = try gcm(Samples.proton, key, authenticating: "proton.authenticator.export.v1")
            return Array(#"{"version":1,"salt":"\#(base64(salt))","content":"\#(base64(harm(content)))"}"#.utf8)
        case .stratum:
            let key = try KeyDerivation.argon2id(salt: salt, passes: 3, kibibytes: 65_536, lanes: 4).key(
                from: Self.password)
            return harm(Array("AUTHENTICATORPRO".utf8) + salt + (try gcm(Samples.stratum, key)))
        case .stratumLegacy:
            let longSalt = randomBytes(20)
            let key = try KeyDerivation.pbkdf2(.sha1, salt: longSalt, iterations: 64_000).key(from: Self.password)
            return harm(Array("AuthenticatorPro".utf8) + longSalt + salt + (try cbc(Samples.stratum, key, start: salt)))
        }
    }

    private func gcm(_ text: String, _ key: SecretBytes, authenticating extra: String = "") throws -> [UInt8] {
        let sealed = try Cipher.sealGCM(Array(text.utf8), key: key, authenticating: extra)
        return sealed.nonce + sealed.ciphertext + sealed.tag
    }

    private func cbc(_ text: String, _ key: SecretBytes, start: [UInt8]) throws -> [UInt8] {
        let command = "openssl enc -aes-256-cbc -a -A -K \(BinaryText.hex.text(key)) -iv \(BinaryText.hex.text(start))"
        return try #require(BinaryText.base64.bytes(Sandbox().shell(command, input: text).output))
    }
}

struct EncryptedImportTests {
    @Test(arguments: EncryptedSample.allCases)
    func theRightPasswordOpensItAndNothingElseDoes(sample: EncryptedSample) throws {
        let (good, damaged) = (try sample.bytes(), try sample.bytes(damaged: true))
        #expect(try harvest(good).accounts.map(\.generator) == [Account(uri: Samples.uri).generator])
        let wrong = Failure(reporting: try #require(throws: (any Error).self) { try harvest(good, password: "sesame") })
        let broken = Failure(reporting: try #require(throws: (any Error).self) { try harvest(damaged) })
        #expect(
            wrong.status == .passphrase && wrong.problem.includes("wrong password")
                && broken.problem.includes("damaged"))
        #expect(wrong.problem.includes("damaged") != sample.knowsItsPassword)
        #expect(broken.status == (sample.knowsItsPassword ? .failure : .passphrase))
    }

    @Test func anotherVaultIsImportedWhole() throws {
        let (other, machine) = (
            try Machine(accounts: Samples.uris + [Samples.ente.substituting("Fern", with: "Moss")]), try Machine()
        )
        #expect(try machine.run("import", other.home.vault).status == 3)
        #expect(
            try !machine.ok("import", other.home.vault, "--file-passphrase-file", other.home.path + "/passphrase")
                .errors.includes("delete"))
        #expect(try machine.ok("list", "--json").output == other.ok("list", "--json").output)
    }
}
