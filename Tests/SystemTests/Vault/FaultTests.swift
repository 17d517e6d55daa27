import Accounts
import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct FaultTests {
    private static let doomedKey = "MRXW63LFMQ"

    /// Runs `action` on a fresh vault with each fault at each of its system calls, then hands the result to `verify`.
    private func underEveryFault(
        _ action: @escaping (OpenVault) throws -> Void, verify: (Sandbox, VaultKey, _ acknowledged: Bool) throws -> Void
    ) throws {
        let home = try Sandbox()
        let key = try VaultKey.cheap()
        let original = try home.vaultFile().create(key: key)
        try original.add(uri("doomed", key: Self.doomedKey))
        try original.add(uri("kept"))
        let saved = try ([home.vault] + home.vaultFile().backups.all.map(\.path)).map { ($0, try home.bytes($0)) }
        let attempt = { (calls: FaultyCalls) -> Bool in
            for backup in home.vaultFile().backups.all { unlink(backup.path) }
            for (path, bytes) in saved { try home.write(path, bytes: bytes) }
            return (try? action(home.openVault(key, calls: calls))) != nil
        }
        let clean = FaultyCalls()
        #expect(try attempt(clean))
        #expect(try attempt(FaultyCalls(.shortWrites)))
        try verify(home, key, true)
        for number in clean.calls.indices {
            for fault in [
                FaultyCalls.Fault.once(number, .diskFull), .once(number, .inputOutput), .from(number, .readOnly),
            ] {
                try verify(home, key, attempt(FaultyCalls(fault)))
            }
        }
    }

    private func backups(in home: Sandbox, key: VaultKey) throws -> [Vault] {
        try home.vaultFile().backups.all.map { try $0.read().open(with: key).vault }
    }

    @Test func aSaveIsWrittenFlushedRenamedAndFlushedUnderALock() throws {
        let home = try Sandbox()
        let key = try VaultKey.cheap()
        let calls = FaultyCalls()
        _ = try home.vaultFile().create(key: key)
        try home.openVault(key, calls: calls).update { try $0.set(.bell, to: true) }
        #expect(
            calls.calls.filter(["lock", "write", "flush", "rename"].contains) == [
                "lock", "write", "write", "flush", "rename", "flush",
            ])
    }

    @Test func noFaultLosesAnAcknowledgedChange() throws {
        var refusals = 0
        try underEveryFault {
            try $0.add(uri("new", key: "MFRGG"))
        } verify: { home, key, acknowledged in
            let labels = try home.openVault(key).labels
            #expect(labels == ["doomed", "kept", "new"] || (!acknowledged && labels == ["doomed", "kept"]))
            #expect(try backups(in: home, key: key).count >= 2)
            if !acknowledged { refusals += 1 }
        }
        #expect(refusals > 20)
    }

    @Test func anInterruptedPasswdOpensUnderOneKeyAndIsFinishedLater() throws {
        let newKey = try VaultKey.cheap("new")
        try underEveryFault {
            try $0.changeKey(to: newKey)
        } verify: { home, oldKey, acknowledged in
            let key = try home.vaultFile().read().kdf == newKey.kdf ? newKey : oldKey
            #expect(key == newKey || !acknowledged)
            let vault = try home.openVault(key)
            vault.catchUp()
            #expect(vault.labels == ["doomed", "kept"])
            for copy in try backups(in: home, key: key) + [home.openVault(key).saved.state.vault] {
                #expect(!copy.json.text.contains(text: String(utf8: BinaryText.hex.secretText(oldKey.bytes))))
            }
        }
    }

    @Test func anInterruptedPurgeIsFinishedLater() throws {
        try underEveryFault { vault in
            try vault.update { $0.purge(vault.contents.entries[0].id) }
        } verify: { home, key, acknowledged in
            let vault = try home.openVault(key)
            vault.catchUp()
            #expect(vault.labels == ["kept"] || (!acknowledged && vault.labels == ["doomed", "kept"]))
            let holdsSecret = try backups(in: home, key: key).contains { $0.json.text.contains(text: Self.doomedKey) }
            #expect(holdsSecret == vault.labels.contains("doomed"))
        }
    }

    @Test func aFullDiskIsNamedAndSpendsNoCode() throws {
        let machine = try Machine(accounts: [uri("a", type: "hotp")])
        let before = try machine.home.bytes(machine.home.vault)
        // The limit on file size stands in for a full disk, and the pipe keeps it off the messages.
        let outcome = try machine.home.shell(
            "set -o pipefail; (ulimit -f 0; checkem --passphrase-file passphrase code a) 2>&1 | cat")
        #expect(outcome.status == 1)
        #expect(outcome.lines.count == 2)
        #expect(outcome.output.contains(text: "the vault is as it was"))
        #expect(try machine.home.bytes(machine.home.vault) == before)
        #expect(SystemError.diskFull.failure(to: "save").remedy?.contains(text: "free some disk space") == true)
    }

    @Test func aThousandKilledWritersLoseNothing() throws {
        let home = try Sandbox()
        let key = try VaultKey.cheap(Sandbox.passphrase)
        try home.vaultFile().create(key: key).add(uri("counter", type: "hotp"))
        var random = SeededRandom(seed: 4)
        var lowestCounter = 0
        var names = [String]()
        var killedCount = 0
        var window = 20_000
        for round in 0..<1000 {
            let adds = round % 25 == 0
            let child = try Subprocess(
                Sandbox.binary, arguments: home.passphraseOption + (adds ? ["add", "-"] : ["code", "counter"]),
                environment: home.environment,
                descriptors: [try Subprocess.input(uri("a\(round)").utf8), nil, nil])
            usleep(UInt32(random.number(window / 3...window)))
            kill(child.id, SIGKILL)
            let status = try child.wait()
            try #require(status == 0 || status == 128 + 9)
            // The window follows the machine's speed, so that the kills stay around the moment of the save.
            window = status == 0 ? window * 9 / 10 : window * 21 / 20
            if status != 0 { killedCount += 1 } else if adds { names.append("a\(round)") } else { lowestCounter += 1 }
            let vault = try home.openVault(key)
            let counter = try #require(vault.contents.entries.first?.generator.counter)
            try #require(counter >= lowestCounter && Set(vault.labels).isSuperset(of: names))
            lowestCounter = counter
        }
        #expect(killedCount > 300)
        #expect(lowestCounter > 100)
        #expect(try backups(in: home, key: key).count > 1)
    }

    @Test(.needs(.tmux))
    func sixteenWritersRaceBesideAnOpenShell() throws {
        let home = try Machine(accounts: [uri("counter", type: "hotp", "&digits=10")]).home
        let shell = try Pane("checkem --passphrase-file ~/passphrase", in: home)
        try shell.wait(forLastLine: "checkem>")
        // Its key is its own, since only a new key brings the question about recovery codes.
        try shell.type("add '\(uri("from the shell", key: "MFRGGZDFMZTWQ2LK"))'")
        let race = try home.shell(
            """
            for i in {1..16}; do
              (echo "\(uri("w").replacingOccurrences(of: "/w?", with: "/w$i?"))" | checkem --passphrase-file passphrase add - >/dev/null &&
                checkem --passphrase-file passphrase code counter) &
            done
            tmux -S tmux send-keys Enter; wait
            """)
        #expect(Set(race.lines).count == 16)
        try shell.wait(for: Pane.recoveryCodesQuestion)
        try shell.enter("", expecting: "checkem>")
        try shell.type("list", "Enter")
        try shell.wait(for: "counter 16")
        #expect(try home.checkem("list", "--json").rows.count == 18)
    }

    @Test func aVaultThatIsALinkStaysOne() throws {
        let machine = try Machine()
        try machine.home.shell(
            "mkdir elsewhere; mv data/checkem/vault elsewhere/real; ln -s ../../elsewhere/real data/checkem/vault")
        try machine.ok("add", "-", input: uri("a"))
        #expect(FileSystem().status(machine.home.vault, followingLinks: false)?.kind == .link)
        #expect(FileSystem().status(machine.home.path + "/elsewhere/real")?.permissions == 0o600)
        #expect(try machine.labels() == ["a"])
    }
}
