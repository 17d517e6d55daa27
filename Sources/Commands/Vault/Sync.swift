import CommandSyntax
import Drawing
import Failures
import Platform
import PromptAgent
import Text
import VaultStore

/// Joins, leaves or exchanges changes with a shared folder.
struct Sync: Command {
    static let about: About = About(
        "sync", topic: .vault, summary: "Keep machines in step through a shared folder",
        details: """
            Name a folder that Syncthing, Dropbox, git or a USB stick carries between your machines, once on each. \
            From then on, any command that opens the vault syncs it. The folder holds only ciphertext.
            On a machine with no vault, it starts from the folder's. If another machine has a different passphrase, it \
            asks for that once.
            """,
        examples: ["sync ~/Sync/checkem", "sync", "sync --off"])

    @Argument("FOLDER", suggesting: .folder) private var path: String?
    @Option(.flag("off", "Stop syncing this machine")) private var stops: Bool
    @Option(.filePassphraseFile) private var passwordFile: String?

    func run(_ call: Call) throws {
        if stops {
            guard path == nil else {
                throw Failure.usage("--off takes no folder", remedy: "write `checkem sync --off`")
            }
            return try call.stopSyncing()
        }

        let file = try call.place().file
        let named = path.map { SyncFolder(path: $0, files: call.host.files) }
        var ring = SyncKeyring(call: call, otherPassphrases: Passphrases(forOtherFile: passwordFile, host: call.host))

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

extension Call {
    fileprivate func stopSyncing() throws {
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
