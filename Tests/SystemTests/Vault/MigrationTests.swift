import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// From format 1 to format 2.
struct MigrationTests {
    private func vault(with labels: String...) throws -> Vault {
        var editor = VaultEditor(Vault(), at: .seconds(1))
        editor.vault.local.copy = "0123456789abcdef"
        _ = try editor.add(labels.map { try Account(uri: uri($0)) })
        return editor.vault
    }

    @Test func theFirstOpeningBringsItUpToDate() throws {
        let machine = try Machine(vault: false)
        try machine.home.shell(
            "mkdir data && cp -r \(Sandbox.project)/Tests/Fixtures/format-1 data/checkem")
        let key = try machine.home.vaultKey()
        let before = try machine.home.openVault(key).contents

        #expect(try machine.labels().count == 4)

        let after = try machine.home.openVault(key).contents
        #expect(try !machine.home.vaultFile().read().isFormat1)
        #expect(after.entries == before.entries)
        #expect(after.removed == before.removed)
        #expect(after.finds == before.finds)
        #expect(try Set(machine.ok("backups", "--json").column("state")) == ["good"])
    }

    @Test func noFaultAtAnySystemCallLosesAnything() throws {
        let key = try VaultKey.cheap()
        let home = try Sandbox()
        let folder = home.path + "/shared"
        let originals = [
            home.vault: try Format1.file(vault(with: "a", "b"), key: key, local: ["sync": ["folder": .string(folder)]]),
            home.vault + ".backups/000001-1.checkem": try Format1.file(vault(with: "a"), key: key),
            home.vault + ".backups/000002-2.checkem": try Format1.file(vault(with: "a", "b"), key: key),
            folder + "/peer.checkem": try Format1.file(vault(with: "peer"), key: key),
        ]
        let paper = RecoveryKey()

        let attempt = { (calls: FaultyCalls) -> Bool in
            for path in [home.vault + ".backups", folder] {
                for name in (try? POSIXCalls().names(in: path)) ?? [] {
                    try FileSystem().removeIfPresent(path + "/" + name)
                }
            }
            for (path, bytes) in originals { try home.write(path, bytes: bytes) }
            return (try? home.openVault(key, calls: calls).replaceRecoveryKeys(with: paper) { true }) != nil
        }
        let clean = FaultyCalls()
        #expect(try attempt(clean))

        for number in clean.calls.indices {
            for fault in [FaultyCalls.Fault.once(number, .inputOutput), .from(number, .readOnly)] {
                let isAcknowledged = try attempt(FaultyCalls(fault))
                let vault = try home.openVault(key)
                vault.catchUp()
                #expect(vault.labels.sorted() == ["a", "b", "peer"])
                #expect((!isAcknowledged || vault.recoveryKeys.count == 1))

                let backups = try home.vaultFile().backups.all.map { try $0.read() }
                let sent = try home.syncFiles(in: folder).filter { !$0.isFormat1 }
                #expect(backups.count >= 2)
                #expect(try sent.last?.open(with: key).contents.entries.count == 3)
                #expect(backups.allSatisfy { ((try? $0.open(with: paper)) != nil) == !vault.recoveryKeys.isEmpty })
            }
        }
    }

    @Test func aVaultThatJoinedUnderAnotherPassphraseGoesOnWithoutAQuestion() throws {
        let own = try VaultKey.cheap("own")
        let theirs = try VaultKey.cheap("theirs")
        let home = try Sandbox()
        let sync: JSON = [
            "folder": .string(home.path + "/shared"), "key": theirs.json, "peers": ["peer.checkem": theirs.json],
        ]
        try home.write(home.vault, bytes: Format1.file(vault(with: "mine"), key: own, local: ["sync": sync]))
        try home.write("shared/peer.checkem", bytes: Format1.file(vault(with: "peer"), key: theirs))

        let vault = try home.openVault(own)
        vault.catchUp()
        #expect(vault.labels.sorted() == ["mine", "peer"])
        #expect(vault.takeWarnings().isEmpty)
        #expect(try home.syncFiles(in: home.path + "/shared").map(\.kdf) == [theirs.kdf, theirs.kdf])
        #expect(
            !vault.saved.state.vault.json.text.contains(text: String(utf8: BinaryText.hex.secretText(theirs.bytes))))
    }

    @Test func theFirstRunAfterAnUpgradeDoesNotWriteToAnEmptyMountPoint() throws {
        let key = try VaultKey.cheap()
        let home = try Sandbox()
        let folder = home.path + "/run"
        try home.write(
            home.vault, bytes: Format1.file(vault(with: "a"), key: key, local: ["sync": ["folder": .string(folder)]]))

        let vault = try home.openVault(key)
        vault.catchUp()
        #expect(vault.takeWarnings() == [SyncProblem.emptied(folder: folder).report])
        #expect(try home.syncFiles(in: folder).isEmpty)
    }

    @Test func aPurgeOnRelease1ArrivesOnceThatMachineHasTheNewPassphrase() throws {
        let old = try VaultKey.cheap("old")
        var owner = KeyedVault(vault: try vault(with: "doomed"), ring: KeyRing(old))
        var editor = VaultEditor(owner.vault, at: .seconds(2))
        editor.purge(editor.contents.entries[0].id)
        owner.ring.adopt(KeyRing(try .cheap("new"), generation: 5))

        var upgraded = try SealedVault(bytes: Format1.file(editor.vault, key: old)).open(with: old)
        upgraded.admit(owner)
        owner.vault.merge(upgraded.vault)
        #expect(owner.contents.entries.isEmpty)
        #expect(owner.contents.removed.isEmpty)
    }

    @Test func aChangeOfPassphraseThatRelease1LeftUnfinishedIsFinished() throws {
        let old = try VaultKey.cheap("old")
        let new = try VaultKey.cheap("new")
        let home = try Sandbox()
        try home.write(
            home.vault,
            bytes: Format1.file(vault(with: "a"), key: new, retiredKeys: [old.id], local: ["formerKeys": [old.json]]))
        try home.write(home.vault + ".backups/000001-1.checkem", bytes: Format1.file(vault(with: "a"), key: old))

        try home.openVault(new).catchUp()
        #expect(try home.vaultFile().backups.all.map { try $0.read().kdf } == [new.kdf])
    }

    @Test func aPassphraseThatRelease1ReplacedCannotWinATie() throws {
        let old = try VaultKey.cheap("old")
        let new = try VaultKey.cheap("new")
        let before = try SealedVault(bytes: Format1.file(vault(with: "a"), key: old)).open(with: old).ring
        let after = try SealedVault(bytes: Format1.file(vault(with: "a"), key: new, retiredKeys: [old.id])).open(
            with: new
        ).ring

        #expect(before.age(of: after) == .later)
        #expect(after.age(of: before) == .earlier)
    }
}
