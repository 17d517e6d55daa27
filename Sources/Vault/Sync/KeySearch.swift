import Support

/// Gathers the keys to a folder's files from the passphrases that the user gives, while `sync` runs.
package struct KeySearch {
    /// The most keys derived per passphrase. Each is slow, and anyone who can write to the folder can add files.
    private static let mostKeysTried: Int = 8

    private let state: KeyedVault
    private let reading: FolderReading
    private var fromOwnPassphrase: [VaultKey] = []
    private var fromOtherPassphrases: [VaultKey] = []

    init(_ state: KeyedVault, reading: FolderReading) {
        self.state = state
        self.reading = reading
    }

    /// The keys found so far.
    ///
    /// Those from this vault's own passphrase are left out once another has replaced it, as a thief could have used it.
    package var keys: [VaultKey] {
        let isOwnRetired = !fromOtherPassphrases.isEmpty && plan.report.hasAdoptedPassphrase
        return fromOtherPassphrases + (isOwnRetired ? [] : fromOwnPassphrase)
    }

    /// The names of the files that need a passphrase which has not been given.
    package var lockedFiles: [String] { notYetOpened(plan.files(thatAre: .locked)).map(\.name) }

    package var hasLockedFiles: Bool { !lockedFiles.isEmpty }

    /// Whether any passphrase could help.
    package var hasUnreadFiles: Bool { !candidates.isEmpty }

    /// Tries this vault's own passphrase on the files, since people often use the same one on each machine.
    package mutating func tryOwn(_ passphrase: SecretBytes) throws(VaultError) {
        fromOwnPassphrase = try Self.open(candidates, with: passphrase).map(\.key)
    }

    package mutating func tryOther(_ passphrase: SecretBytes) throws(VaultError) {
        let opened = try Self.open(candidates, with: passphrase)
        guard !opened.isEmpty else { throw .wrongPassphrase }

        // A ring that holds our key was made by someone who had it. Any other is only as good as its passphrase.
        let ring = plan.state.ring
        if opened.contains(where: { ring.order(of: $0.ring) == .later && !$0.ring.holds(ring.key) }) {
            for retired in ring.retiredKeys
            where try VaultKey(passphrase: passphrase, kdf: retired.kdf) == retired {
                throw .retiredPassphrase
            }
        }
        fromOtherPassphrases += opened.map(\.key)
    }

    /// Opens one file for each key that the passphrase gives.
    static func open(_ files: [SealedVault], with passphrase: SecretBytes) throws(VaultError) -> [KeyedVault] {
        var kdfs: [KDFParameters] = []
        for file in files.sorted(by: { $0.rank > $1.rank }) where !kdfs.contains(file.kdf) {
            kdfs.append(file.kdf)
        }

        var opened: [KeyedVault] = []
        for kdf in kdfs.prefix(mostKeysTried) {
            let key = try VaultKey(passphrase: passphrase, kdf: kdf)
            opened += files.lazy.compactMap { try? $0.open(with: key) }.prefix(1)
        }
        return opened
    }

    /// The files to try a passphrase on: locked ones, and outdated ones whose passphrase was never changed.
    ///
    /// An outdated key that was chosen by `passwd` is never accepted. If a thief had raised this vault's generation,
    /// that would hand him the owner's new passphrase.
    private var candidates: [SealedVault] {
        let plan = plan
        let neverChanged = plan.files(thatAre: .outdated).filter { $0.sealed?.generation == 0 }
        return notYetOpened(plan.files(thatAre: .locked) + neverChanged).compactMap(\.sealed)
    }

    private func notYetOpened(_ files: [SyncFile]) -> [SyncFile] {
        let keys = fromOwnPassphrase + fromOtherPassphrases
        return files.filter { file in !keys.contains { $0.kdf == file.sealed?.kdf } }
    }

    private var plan: SyncPlan {
        let local = state.vault.local
        let sync = local.sync ?? SyncState(folder: reading.folder.path)
        return SyncPlan(state, sync: sync, files: reading.files, given: fromOtherPassphrases, spareName: local.copy)
    }
}
