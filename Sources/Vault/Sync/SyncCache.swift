/// What this copy knows of its sync folder, so that a file which has not changed is not read again.
///
/// It is a plain file beside the vault, which holds no secret and is safe to delete. `doctor` reads it too.
package struct SyncCache: Equatable, Sendable {
    /// One file, as it was when it was last read or written.
    struct Seen: Equatable, Sendable {
        var header: FileHeader = FileHeader()
        /// Whether the vault has all that the file has. For this copy's own file, it also means the reverse.
        var isMerged: Bool = false
        /// The host name of the machine that wrote the file, and when. Format 1 does not say.
        var machine: String?
        var written: Moment?
    }

    package private(set) var folder: String = ""
    /// The name of this copy's file.
    package private(set) var ownFile: String = ""
    /// The state of the vault that `files` is true of.
    var vaultRevision: String = ""
    var keys: KeyOrder = KeyOrder()
    var files: [String: Seen] = [:]
    /// The files under the names that this copy had before it was moved. Each goes once it has been merged.
    var formerFiles: Set<String> = []

    /// The cache for a vault as it is now. What was known of another folder, or of another state, is left out.
    func continued(for state: KeyedVault, at revision: String?) -> SyncCache? {
        let local = state.vault.local
        guard let path = local.syncFolder else { return nil }
        return SyncCache(
            folder: path, ownFile: local.syncFileName, vaultRevision: revision ?? "", keys: state.ring.order,
            files: path == folder && revision == vaultRevision ? files : [:],
            formerFiles: path == folder ? formerFiles : [])
    }

    /// The files that there is no use in reading while they stay as they are.
    var settledFiles: [String: FileHeader] {
        files.filter { $0.value.isMerged || keys.age(of: $0.value.header) != .present }.mapValues(\.header)
    }

    func isMerged(_ file: SyncFile) -> Bool {
        files[file.name].map { $0.isMerged && $0.header == file.header } ?? false
    }

    /// Whether the folder has moved on to a later passphrase. Nothing is merged or sent until that has been given,
    /// since whoever knows the old one could write any other file, and read this copy's.
    func isBehind(_ reading: FolderReading) -> Bool {
        reading.files.contains { $0.header.map(keys.age) == .later }
    }

    /// How each file stands, and what keeps this copy from sending or receiving.
    func report(on reading: FolderReading) -> SyncReport {
        var report = SyncReport()
        let isBehind = isBehind(reading)
        for file in reading.files.sorted(by: { $0.name == ownFile && $1.name != ownFile }) {
            let standing = standing(of: file, in: reading, isBehind: isBehind)
            let seen = files[file.name]
            let written = (isMerged(file) ? seen?.written : nil) ?? file.modified
            report.machines.append(
                SyncReport.Machine(file: file.name, name: seen?.machine, written: written, standing: standing))

            switch standing {
            case .locked: report.problems.append(.locked(file: file.name))
            case .outdated where !isBehind && !isMerged(file): report.problems.append(.outdated(file: file.name))
            case .unusable where file.isNamedAsByCheckem: report.problems.append(file.problem)
            case .own, .merged, .outdated, .unusable: break
            }
        }
        return report
    }

    /// What can be seen to be wrong without the vault's key, and the files that only the key could tell more of.
    package func diagnosis(of reading: FolderReading, vault: SealedVault) -> (
        problems: [SyncProblem], unmerged: [String]
    ) {
        guard !reading.files.isEmpty else { return ([.emptied(folder: folder)], []) }
        let unmerged = reading.files.filter {
            $0.header.map(keys.age) == .present && !isMerged($0) && $0.name != ownFile
        }
        let problems = report(on: reading).problems.filter { problem in !unmerged.contains { $0.problem == problem } }
        let isSent = vault.revision == vaultRevision && reading.files.contains { $0.name == ownFile && isMerged($0) }
        return ((isSent || isBehind(reading) ? [] : [.unsent(folder: folder)]) + problems, unmerged.map(\.name))
    }

    private func standing(of file: SyncFile, in reading: FolderReading, isBehind: Bool) -> SyncReport.Standing {
        guard let header = file.header else { return file.name == ownFile && file.isBroken ? .own : .unusable }
        let age = keys.age(of: header)
        if age == .later { return .locked }
        if file.name == ownFile { return .own }
        if isBehind || age == .earlier { return .outdated }
        if age == .present { return isMerged(file) ? .merged : .unusable }

        // Of vaults that were made separately, one with no company joins the other. Otherwise the ids decide.
        let hasCompany = reading.files.contains { $0.name != ownFile && $0.header?.keyID == keys.syncID }
        return hasCompany && header.keyID < keys.syncID ? .outdated : .locked
    }
}

extension SyncCache: Mapped {
    package static let empty: SyncCache = SyncCache()

    package mutating func map(with json: inout RecordMapping) {
        json.map(&folder, .string("folder"))
        json.map(&ownFile, .string("file"))
        json.map(&vaultRevision, .string("vault"))
        json.map(&keys, .object("keys"))
        json.map(&files, .objectsByName("files"))
        json.map(&formerFiles, .set("formerFiles"))
    }
}

extension SyncCache.Seen: Mapped {
    static let empty: Self = Self()

    init(merging sealed: SealedVault, holding vault: Vault) {
        self.init(header: sealed.header, isMerged: true, machine: vault.local.machine, written: vault.local.written)
    }

    mutating func map(with json: inout RecordMapping) {
        json.map(&header.revision, .string("revision"))
        json.map(&header.keyID, .string("key"))
        json.map(&header.generation, .integer("generation"))
        json.map(&isMerged, .mark("merged"))
        json.map(&machine, .string("machine"))
        json.map(&written, .moment("written"))
    }
}

extension VaultFile {
    private var syncCachePath: String { path + ".sync" }

    /// Whether the vault is likely to sync, which only opening it can tell for sure.
    package var hasSyncCache: Bool { files.status(syncCachePath) != nil }

    /// The cache as it was last written, or nil if the vault does not sync or that is not known.
    package var syncCache: SyncCache? {
        (try? JSON(parsing: files.read(syncCachePath, at: 0, atMost: 1 << 20))).flatMap(SyncCache.init(json:))
    }

    /// Without the cache every file is read again, so failing to write it is no error.
    func store(_ cache: SyncCache?) {
        guard let cache else { return _ = try? files.removeIfPresent(syncCachePath) }
        try? files.publish(cache.json.text, at: syncCachePath)
    }
}
