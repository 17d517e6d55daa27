import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// The samples, sealed as each app would by a script that shares no code with checkem.
enum EncryptedSample: String, CaseIterable {
    case aegis, twoFAS, ente, andOTP, andOTPOld, bitwardenPBKDF2, bitwardenArgon2, proton, stratum, stratumLegacy
    case freeOTP, freeOTPOld

    /// Whether the format can tell a wrong password from damage.
    var knowsItsPassword: Bool { [.aegis, .twoFAS, .bitwardenPBKDF2, .bitwardenArgon2].contains(self) }

    private var plaintext: String {
        switch self {
        case .aegis: Samples.aegisContent
        case .twoFAS: Samples.twoFASServices
        case .ente: Samples.ente
        case .andOTP, .andOTPOld: Samples.andOTP
        case .bitwardenPBKDF2, .bitwardenArgon2: Samples.bitwarden
        case .proton: Samples.proton
        case .stratum, .stratumLegacy: Samples.stratum
        case .freeOTP, .freeOTPOld: Samples.freeOTPPlus
        }
    }

    func bytes(damaged: Bool = false, holding content: String? = nil) throws -> [UInt8] {
        let home = try Sandbox()
        // Debian's own Python, for which its packages are installed.
        let script = "/usr/bin/python3 \(Sandbox.project)/Tests/Scripts/seal.py"
        let outcome = try home.shell(
            "\(script) \(rawValue) \(damaged ? "damaged" : "") >sealed", input: content ?? plaintext)

        try #require(outcome.status == 0, "\(outcome.errors)")
        return try home.bytes("sealed")
    }
}

@Suite(.needs(.pythonArgon2, .pythonCryptography, .pythonNaCl))
struct EncryptedImportTests {
    @Test(arguments: EncryptedSample.allCases)
    func theRightPasswordOpensItAndNothingElseDoes(sample: EncryptedSample) throws {
        let good = try sample.bytes()
        let damaged = try sample.bytes(damaged: true)
        #expect(readers(claiming: good).count == 1)
        #expect(try importedEntries(good).accounts.map(\.generator) == [Account(uri: Samples.uri).generator])
        let wrong = try refusal(of: good, password: "sesame")
        let broken = try refusal(of: damaged)
        #expect(wrong.status == .passphrase)
        #expect(wrong.problem.contains(text: "wrong password"))
        #expect(broken.problem.contains(text: "damaged"))
        #expect(wrong.problem.contains(text: "damaged") != sample.knowsItsPassword)
        #expect(broken.status == (sample.knowsItsPassword ? .failure : .passphrase))
    }

    @Test func aFreeOTPTokenWithNoKeyIsNamedAndACutBackupIsRefused() throws {
        let tokens = """
            {"tokens":[{"type":"HOTP","issuerExt":"Café 🌿","label":"東","counter":7,"secret":[1]},
            {"type":"TOTP","issuerInt":"Keyless","label":"bo"}]}
            """
        let backup = try EncryptedSample.freeOTP.bytes(holding: tokens)
        let result = try importedEntries(backup)

        #expect(result.accounts.map(\.label.text) == ["Café 🌿:東"])
        #expect(result.accounts.first?.generator.counter == 7)
        #expect(result.skipped.map(\.entry) == ["Keyless:bo (entry 2)"])
        for length in stride(from: 1, to: backup.count - 1, by: 7) {
            #expect(throws: ImportError.self) { try importedEntries(Array(backup.prefix(length))) }
        }
    }

    @Test func anotherVaultIsImportedWhole() throws {
        let other = try Machine(accounts: Samples.uris + [Samples.ente.replacingOccurrences(of: "Fern", with: "Moss")])
        let machine = try Machine()
        #expect(try machine.run("import", other.home.vault).status == 3)
        #expect(
            try !machine.ok("import", other.home.vault, "--file-passphrase-file", other.home.path + "/passphrase")
                .errors.contains(text: "delete"))
        #expect(try machine.ok("list", "--json").output == other.ok("list", "--json").output)
    }
}
