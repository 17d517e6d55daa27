import Support
import Testing

@testable import TestKit
@testable import Vault

/// One machine in the model, with its own clock and its own copy of the sync folder.
final class Node {
    let root: String
    let clock = TestClock()
    /// The last is the one in use.
    var folders: [String]
    /// The folders that it joined after the old vault file that has been put back.
    var forgottenFolders: Set<String> = []
    /// While it runs checkem 1.0.0: what it holds, and under which key.
    var format1: (vault: Vault, key: VaultKey)?
    /// Every state that its vault file has been in.
    var oldVaults: [[UInt8]] = []
    /// What it has said in this step.
    var said: [Failure] = []
    /// The accounts and names that its own user has changed in this step.
    var changedSecrets: Set<String> = []
    var changedNames: Set<String> = []
    /// Whether an old vault file, or a later backup, has taken the vault's place in this step.
    var hasJumpedInTime = false

    /// The vault as it was after the last step. Nil when the story has made the machine forget.
    var last: Facts?
    var madePapers: Set<Int> = []

    init(root: String) throws {
        self.root = root
        folders = [root + "/folder0"]
        try FileSystem().makeFolders(folder)
    }

    var folder: String { folders.last ?? root }
    var file: VaultFile { VaultFile(path: root + "/data/vault", files: FileSystem(calls: FaultyCalls()), clock: clock) }
    var syncFolder: SyncFolder { SyncFolder(path: folder, files: file.files) }
    var backupPaths: [String] { file.backups.all.map(\.path) }
    var ownSyncPath: String? { file.syncCache.map { $0.folder + "/" + $0.ownFile } }

    func paths(in folder: String) -> [String] {
        ((try? POSIXCalls().names(in: folder)) ?? []).filter { !$0.hasPrefix(".") }.map { folder + "/" + $0 }
    }

    /// Whether one message had both the words and the label.
    func hasSaid(_ words: String, of label: String) -> Bool {
        said.contains { $0.problem.contains(text: words) && $0.problem.contains(text: label) }
    }

    func hasSaid(_ words: String) -> Bool { said.contains { $0.problem.contains(text: words) } }

    /// Opens the vault as a command does, and keeps its warnings.
    func run(_ observer: Observer, catchingUp: Bool = true, _ body: (OpenVault) throws -> Void = { _ in }) throws {
        let sealed = try file.read()
        let vault = try OpenVault(file: file, sealed: sealed, key: #require(observer.key(withID: sealed.kdf.id)).key)
        if catchingUp { vault.catchUp() }
        try body(vault)
        said += vault.takeMessages()
    }

    /// Does what `checkem sync` does, for a user who tries these passphrases when asked.
    @discardableResult
    func sync(_ observer: Observer, giving passphrases: [String], naming: Bool = false) throws -> [SyncProblem] {
        var problems: [SyncProblem] = []

        try run(observer, catchingUp: false) { vault in
            guard let reading = try? syncFolder.read() else { return problems = [.unreachable(folder: folder)] }

            var search = vault.keySearch(in: reading)
            try search.tryOwn(SecretBytes(#require(observer.key(withID: vault.key.id)).passphrase.utf8))
            for passphrase in passphrases where !search.lockedFiles.isEmpty {
                if (try? search.tryOther(SecretBytes(passphrase.utf8))) != nil { break }
            }
            problems = try vault.sync(with: reading, opened: search.found, isNamed: naming).problems
        }
        said += problems.map(\.report)
        return problems
    }
}

extension OpenVault {
    func takeMessages() -> [Failure] { takeNotices() + takeWarnings() }
}
