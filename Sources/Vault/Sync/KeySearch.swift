/// Finds the sync folder's key from the passphrases that the user gives, while `sync` runs.
package struct KeySearch {
    /// The most keys derived per passphrase. Each is slow, and anyone who can write to the folder can add files.
    private static let mostKeysTried: Int = 8

    /// The file whose key this vault is to take, once a passphrase has opened one.
    package private(set) var found: KeyedVault?

    private let ring: KeyRing
    private let locked: [SyncFile]
    /// The files to try a passphrase on. The header of one from format 1 does not show that it is later.
    private let candidates: [SealedVault]
    private var openedIDs: Set<String> = []

    init(_ ring: KeyRing, cache: SyncCache, reading: FolderReading) {
        let problems = cache.report(on: reading).problems
        self.ring = ring
        locked = reading.files.filter { problems.contains(.locked(file: $0.name)) }
        candidates = reading.sealed.filter { [.later, .separate].contains(ring.order.age(of: $0.header)) }
    }

    /// The names of the files that need a passphrase which has not been given.
    package var lockedFiles: [String] { locked.filter { !openedIDs.contains($0.header?.keyID ?? "") }.map(\.name) }

    /// Tries this vault's own passphrase, since people often use the same one on each machine.
    package mutating func tryOwn(_ passphrase: SecretBytes) throws(VaultError) {
        take(try Self.open(candidates, with: passphrase))
    }

    /// Tries another machine's passphrase. What it opens comes before what this vault's own did, which a thief may know.
    package mutating func tryOther(_ passphrase: SecretBytes) throws(VaultError) {
        let opened = try Self.open(candidates, with: passphrase)
        guard !opened.isEmpty else { throw .wrongPassphrase }

        // A ring that holds our key was made by someone who had it. Any other is only as good as its passphrase.
        if opened.contains(where: { $0.ring.formerKeys[ring.key.id] != ring.key }) {
            for former in ring.formerKeys.values where try VaultKey(passphrase: passphrase, kdf: former.kdf) == former {
                throw .retiredPassphrase
            }
        }
        take(opened)
    }

    /// Opens one file for each key that the passphrase gives, the latest key first.
    static func open(_ files: [SealedVault], with passphrase: SecretBytes) throws(VaultError) -> [KeyedVault] {
        var kdfs: [KDFParameters] = []
        for file in files where !kdfs.contains(file.kdf) { kdfs.append(file.kdf) }

        var opened: [KeyedVault] = []
        for kdf in kdfs.prefix(mostKeysTried) {
            let key = try VaultKey(passphrase: passphrase, kdf: kdf)
            opened += files.lazy.compactMap { try? $0.open(with: key) }.prefix(1)
        }
        return opened.sorted { ($0.ring.generation, $0.key.id) > ($1.ring.generation, $1.key.id) }
    }

    private mutating func take(_ opened: [KeyedVault]) {
        openedIDs.formUnion(opened.map(\.key.id))
        let lockedIDs = locked.compactMap(\.header?.keyID)
        found = opened.first { ring.age(of: $0.ring) == .later || lockedIDs.contains($0.key.id) } ?? found
    }
}
