import Drawing
import Failures
import LockedMemory
import Text
import VaultStore

/// The keys to other machines' files, gathered while `sync` runs.
struct SyncKeyring {
    private static let mostKeysTried: Int = 8

    let call: Call
    /// Where the passphrases of other machines come from.
    let otherPassphrases: Passphrases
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

        let source = otherPassphrases.file != nil ? otherPassphrases : call.passphrases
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
            if otherPassphrases.isTyped {
                call.console.note("Another machine syncs here under a different passphrase.")
            }
            keys += try otherPassphrases.attempt(asking: "That machine's passphrase: ") {
                try Self.open(locked, with: $0)
            }.map(\.key)
            locked = otherPassphrases.isTyped ? try vault.survey(folder, keys: keys).locked : []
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
