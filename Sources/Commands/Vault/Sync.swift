import Drawing
import Failures
import LockedMemory
import Platform
import PromptAgent
import Text
import VaultStore

extension Command {
    static let sync: Command = Command(
        name: "sync", topic: .vault, summary: "Keep machines in step through a shared folder",
        details: """
            Name a folder that Syncthing, Dropbox, git or a USB stick carries between your machines, once on each. \
            From then on, any command that opens the vault syncs it. The folder holds only ciphertext.
            On a machine with no vault, it starts from the folder's. If another machine has a different passphrase, it \
            asks for that once.
            """,
        arguments: [Argument("FOLDER", .optional, suggesting: .folder)],
        options: [Option("off", "Stop syncing this machine"), .filePassphraseFile],
        examples: ["sync ~/Sync/checkem", "sync", "sync --off"]
    ) { call in
        if call.has("off") { return try call.stopSyncing() }
        let file = try call.place().file
        let named = call.arguments.first.map { SyncFolder(path: $0, files: call.host.files) }
        var ring = Keyring(call: call)

        if let named, !file.exists { try ring.startVault(at: file, from: named) }
        var vault = try ring.openOwnVault()
        guard let folder = named ?? vault.syncFolder else {
            throw Failure(
                "this vault does not sync yet", remedy: "name a shared folder, as in `checkem sync ~/Sync/checkem`")
        }
        if named != nil, !folder.exists {
            do throws(SystemError) { try call.host.files.makeFolders(folder.path) } catch {
                throw error.failure(to: "create \(folder.path.harmless)")
            }
        }
        try ring.unlockOthers(in: folder, for: vault)
        vault = try ring.openOwnVault()
        let before = vault.contents.entries.count
        call.describe(
            try vault.sync(with: folder, keys: ring.keys), folder: folder,
            accounts: (before, vault.contents.entries.count))
    }
}

/// The keys to other machines' files, gathered while `sync` runs.
private struct Keyring {
    private static let mostKeysTried: Int = 8

    let call: Call
    /// This vault's own, if it has just been given. People often use the same one on each machine.
    var passphrase: SecretBytes?
    var keys: [VaultKey] = []

    /// There is more than one passphrase that could be meant.
    private var opener: VaultOpener { get throws { try call.opener(asking: "This machine's passphrase: ") } }

    mutating func openOwnVault() throws -> OpenVault {
        let opening = try call.unlock(with: opener)
        passphrase = opening.passphrase ?? passphrase
        call.session.housekeeping.recordClaims(in: opening.vault, agent: try call.place().agent, console: call.console)
        return opening.vault
    }

    mutating func startVault(at file: VaultFile, from folder: SyncFolder) throws {
        guard let files = try? folder.read().whole, !files.isEmpty else {
            throw Failure(
                "there is no vault here, and none in \(folder.path.harmless)",
                remedy: "wait for the other machine's file to arrive, or run `checkem init` first")
        }
        let source = call.has(Option.filePassphraseFile.name) ? call.filePassphrases : call.passphrases
        let (opened, given) = try source.attempt { (try Self.open(files, with: $0), $0) }
        let retired = opened.reduce(into: Set<String>()) { $0.formUnion($1.vault.retiredKeys) }
        guard let first = opened.first(where: { !retired.contains($0.key.recipe.id) }) ?? opened.first else { return }
        keys = opened.map(\.key)
        passphrase = given
        // A lost vault's backup can be ahead of the folder, so it is the better start.
        if let backup = try? file.backups.newestIntact?.read().unlock(with: given) {
            call.session.keep(try file.rebuild(from: backup.vault, key: backup.key).vault, console: call.console)
            return call.console.note("Restored \(file.path.harmless) from its newest backup.")
        }
        call.session.keep(try file.create(first.vault, key: first.key), console: call.console)
        call.console.note("Created \(file.path.harmless), with the same passphrase.")
    }

    mutating func unlockOthers(in folder: SyncFolder, for vault: OpenVault) throws {
        var locked = try vault.survey(folder, keys: keys).locked
        guard !locked.isEmpty else { return }
        // Taking on another key can hand every secret to whoever has it, so an unlocked vault is not enough.
        if passphrase == nil { passphrase = try call.unlockWithPassphrase(opener).passphrase }
        if let passphrase, let opened = try? Self.open(locked, with: passphrase) {
            keys += opened.map(\.key)
            locked = try vault.survey(folder, keys: keys).locked
        }
        while !locked.isEmpty {
            if call.filePassphrases.isTyped {
                call.console.note("Another machine syncs here under a different passphrase.")
            }
            keys += try call.filePassphrases.attempt(asking: "That machine's passphrase: ") {
                try Self.open(locked, with: $0)
            }.map(\.key)
            locked = call.filePassphrases.isTyped ? try vault.survey(folder, keys: keys).locked : []
        }
    }

    /// Each key that the passphrase gives, with a vault that it opens.
    private static func open(_ files: [SyncFolder.File], with passphrase: SecretBytes) throws -> [(
        key: VaultKey, vault: Vault
    )] {
        var tried: Set<KeyRecipe> = []
        let opened = try files.filter { tried.insert($0.sealed.recipe).inserted }.prefix(mostKeysTried).compactMap {
            file in
            do { return try file.sealed.unlock(with: passphrase) } catch VaultError.wrongPassphrase, VaultError.damaged
            { return nil }
        }
        guard !opened.isEmpty else { throw VaultError.wrongPassphrase }
        return opened
    }
}

extension Call {
    fileprivate func stopSyncing() throws {
        guard arguments.isEmpty else {
            throw Failure.usage("--off takes no folder", remedy: "write `checkem sync --off`")
        }
        let vault = try openStoredVault()
        guard let folder = vault.syncFolder else { return console.note("This vault was not syncing.") }
        try vault.stopSyncing()
        console.note("Stopped syncing. The files in \(folder.path.harmless) were left as they are.")
    }

    fileprivate func describe(_ report: SyncReport, folder: SyncFolder, accounts: (before: Int, after: Int)) {
        let company =
            report.peerCount == 0
            ? "No other machine is there yet"
            : "Merged with \(report.peerCount.counting("other copy", plural: "other copies"))"
        let gain = accounts.after > accounts.before ? ", \((accounts.after - accounts.before).grouped) of them new" : ""
        console.note(
            "Syncing through \(folder.path.harmless). \(company); \(accounts.after.counting("account"))\(gain).")
        if report.adoptedPassphrase {
            try? place().agent.lockEverywhere()
            console.note(
                "The passphrase was changed on another machine. This vault now opens with the new one too.", .bold)
        }
        for name in report.unusable {
            console.warn(
                Failure(
                    "\(name.harmless) is half-copied, damaged or from a newer checkem",
                    remedy: "it was passed over, and will be read when it is whole"))
        }
        if let warning = report.warningAboutOutdatedFiles { console.warn(warning) }
        if !report.locked.isEmpty {
            let count = report.locked.count.counting("file")
            console.warn(
                Failure(
                    "\(count) under another passphrase could not be read",
                    remedy: "run `checkem sync` again with that passphrase"))
        }
    }
}
