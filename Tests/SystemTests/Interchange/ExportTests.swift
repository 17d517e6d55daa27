import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

struct ExportTests {
    private func randomAccount(_ random: inout SeededRandom) throws -> Account {
        func text() -> String {
            (0..<random.number(0...3)).map { _ in
                random.pick(["Steam", "a", ":", " ", "+", "%41", "&amp;", "?", "é", "東", "\"", "\n", ","])
            }.joined()
        }
        let kind = random.pick([
            Generator.Kind.totp(period: .usual), .totp(period: .usual),
            .totp(period: try Period(seconds: random.number(1...86_400))),
            .hotp(counter: random.number(0...1 << 62)), .steam,
        ])
        let secret = SecretBytes(random.bytes(random.number(1...70)))
        let algorithm = random.pick(Algorithm.allCases)
        let generator = try Generator(
            kind: kind, secret: secret, algorithm: algorithm, digits: random.pick([4, 6, 6, 7, 8, 10]))
        // As an import leaves it, with no issuer repeated in the name.
        var draft = AccountDraft(secret: .bytes([]))
        draft.issuer = text()
        draft.name = text()
        return Account(
            label: draft.label, generator: generator, note: text(),
            groups: random.pick([[], ["Work"], ["b", "a"]]))
    }

    private static let readableFormats = ExportFormat.all.filter { !$0.isPage }.map(\.name)

    @Test(arguments: readableFormats, 0..<3)
    func everyExportReadsBackTheSame(name: String, seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let format = try #require(ExportFormat.all.first { $0.name == name })
        var held = try (0..<150).map { _ in try randomAccount(&random) }.filter { format.objection($0) == nil }
        #expect(held.count >= ["aegis": 150, "uri": 140][name] ?? 25)
        let readBack = try importedEntries(
            format.write(held, seed == 0 && format.canEncrypt ? SecretBytes("sésame".utf8) : nil))
        if !format.keepsNotesAndGroups {
            for index in held.indices {
                held[index].note = ""
                held[index].groups = []
            }
        }
        #expect(zip(readBack.accounts, held).first { $0 != $1 }?.1 == nil)
        #expect(readBack.accounts.count == held.count)
        #expect(readBack.missingTransferCodes.isEmpty)
    }

    @Test func whatAFormatCannotHoldIsNamed() throws {
        let machine = try Machine(accounts: [uri("plain"), uri("slow", "&period=60"), "steam://MFRGG"])
        let path = machine.home.path + "/out"
        let outcome = try machine.run("export", "--format", "google", "--plaintext", "--output", path)
        #expect(outcome.failed(1, saying: "slow: Google"))
        #expect(outcome.errors.contains(text: "Steam: Google"))
        #expect(try importedEntries(machine.home.bytes(path)).accounts.map(\.label.text) == ["plain"])
        #expect(FileSystem().status(path)?.permissions == 0o600)
        #expect(
            try machine.run("export", "--format", "uri", "--plaintext", "--output", path).failed(
                1, saying: "already exists"))
    }

    @Test func steamIsMarkedAsKeePassXCNeeds() throws {
        #expect(try Account(uri: "steam://MFRGG").uri.hasSuffix("&encoder=steam"))
    }

    @Test func whatGoogleMayMisreadIsWarnedOf() throws {
        let machine = try Machine(accounts: [
            uri("plain"), uri("long", "&digits=8"), uri("strong", "&algorithm=SHA256"),
        ])
        let errors = try machine.ok("export", "--format", "google", "--plaintext").errors

        #expect(errors.contains(text: "long: some"))
        #expect(errors.contains(text: "ignore SHA256"))
        #expect(!errors.contains(text: "plain:"))
    }
}
