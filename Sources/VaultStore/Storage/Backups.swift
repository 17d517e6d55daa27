import Failures
import OneTimeCodes
import Platform
import Text
import Time

/// One copy of the vault in the backup folder.
package struct Backup: Sendable {
    /// 1 is the newest.
    package let number: Int
    /// When the change to the accounts was made.
    package let time: Moment
    package let path: String
    fileprivate let sequence: Int
    fileprivate let files: FileSystem

    package func read() throws -> SealedVault { try files.readSealed(path) }
}

/// The vault as of each of the last changes to its accounts. Callers that write hold the vault's lock.
package struct Backups: Sendable {
    static let keptCount: Int = 20

    let folder: String
    let files: FileSystem
    let clock: any TimeSource

    /// Newest first, by a count in the name rather than by a clock that may have been wrong.
    package var all: [Backup] { (try? list()) ?? [] }

    /// Writers must not mistake a folder that cannot be read for an empty one.
    private func list() throws(SystemError) -> [Backup] {
        let names: [String]
        do { names = try files.calls.names(in: folder) } catch .notFound { return [] }

        let named = names.compactMap(FileName.init).sorted {
            ($0.sequence, $0.time, $0.name) > ($1.sequence, $1.time, $1.name)
        }
        return named.enumerated().map { index, file in
            Backup(
                number: index + 1, time: file.time, path: folder + "/" + file.name, sequence: file.sequence,
                files: files)
        }
    }

    package var newestIntact: Backup? { all.first { (try? $0.read()) != nil } }

    /// Those that the key opens.
    func opened(with key: VaultKey) -> [Vault] { all.compactMap { try? $0.read().open(with: key) } }

    /// A change to accounts makes a new backup. Any other updates the newest, which so has the latest HOTP counters.
    func record(_ vault: Vault, key: VaultKey) throws {
        guard !vault.records.isEmpty else { return }

        do {
            let existing = try list()
            let reusable = existing.first.flatMap { newest in
                let earlier = try? newest.read().open(with: key)
                return earlier.map(vault.hasSameAccounts) == true ? newest : nil
            }
            let path = reusable?.path ?? newPath(after: existing.first)

            try files.makeFolders(folder)
            try write(vault, key: key, to: path)
            try files.flushFolder(folder)

            for old in existing.dropFirst(Self.keptCount - (reusable == nil ? 1 : 0)) {
                try files.removeIfPresent(old.path)
            }
        } catch {
            throw error.failure(to: "back up the vault, although the change itself is saved")
        }
    }

    private func newPath(after newest: Backup?) -> String {
        let sequence = (newest?.sequence ?? 0) + 1
        return "\(folder)/\(sequence.padded(to: 6))-\(clock.now.unixSeconds).checkem"
    }

    /// Seals every backup under the present key, without the purged secrets. Returns those it had no key for.
    func scrub(toMatch current: Vault, key: VaultKey, formerKeys: [VaultKey]) throws -> [String] {
        let purged = current.records.filter(\.value.isPurged)
        var untouched: [String] = []

        do {
            let backups = try list()
            for backup in backups {
                do {
                    let sealed = try backup.read()
                    var vault = try sealed.open(with: formerKeys.first { $0.recipe == sealed.recipe } ?? key)
                    vault.records.merge(purged.filter { vault.records[$0.key] != nil }) { $1 }
                    vault.retiredKeys.formUnion(current.retiredKeys)
                    try write(vault, key: key, to: backup.path)
                } catch VaultError.damaged, VaultError.notAVault {
                    // It is no use as a backup, yet most of it may still be readable with the old key.
                    try files.removeIfPresent(backup.path)
                } catch is VaultError {
                    untouched.append(backup.path)
                }
            }
            if !backups.isEmpty { try files.flushFolder(folder) }
        } catch let error as SystemError {
            let failure = error.failure(
                to: "rewrite the backups, which may still hold the old passphrase or a purged secret")
            throw Failure(failure.problem, remedy: "the next command that opens the vault tries again")
        }
        return untouched
    }

    private func write(_ vault: Vault, key: VaultKey, to path: String) throws(SystemError) {
        var copy = vault
        copy.local = vault.local.withoutKeys
        try files.replace(path, with: SealedVault(sealing: copy, with: key).bytes, draftName: "backup")
    }
}

extension Vault {
    /// Whether only counters have moved since `earlier`, and those only forward.
    fileprivate func hasSameAccounts(as earlier: Vault) -> Bool {
        records.count == earlier.records.count
            && records.allSatisfy { id, record in
                guard let old = earlier.records[id] else { return false }
                return old.origin == record.origin && old.fields == record.fields && old.isRemoved == record.isRemoved
                    && old.counter <= record.counter
            }
    }
}

/// What the name of a backup, `SEQUENCE-TIME.checkem`, says about it.
private struct FileName {
    let name: String
    let sequence: Int
    let time: Moment

    init?(_ name: String) {
        guard let (stem, suffix) = name.cut(at: "."), suffix == "checkem", let (count, moment) = stem.cut(at: "-"),
            let sequence = UInt32(count), let time = Int(moment).flatMap(Moment.init(validating:))
        else { return nil }

        self.name = name
        self.sequence = Int(sequence)
        self.time = time
    }
}
