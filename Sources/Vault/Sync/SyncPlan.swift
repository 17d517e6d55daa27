import Support

/// What a copy of the vault becomes on merging with the sync folder. It reads no clock and touches no file.
struct SyncPlan {
    private(set) var state: KeyedVault
    private(set) var report: SyncReport = SyncReport()
    /// Files under this copy's former names that have been merged, and so can go.
    private(set) var replacedFiles: [String] = []
    /// Files under a retired passphrase that have retired a recovery key which is still live here.
    private(set) var ignoredFiles: [String] = []

    /// The revision of this copy's file, if it is there and may be written over.
    private(set) var ownRevision: String?

    private let files: [SyncFile]
    private var sync: SyncState
    private var opened: [String: KeyedVault] = [:]

    /// Merges the files.
    ///
    /// `given` are keys whose passphrases the user has just typed. `spareName` serves if this copy needs a new one.
    init(_ state: KeyedVault, sync: SyncState, files: [SyncFile], given: [VaultKey], spareName: String) {
        self.state = state
        self.sync = sync
        self.files = files

        admit(given)
        openFiles()
        mergeFiles()
        noteRelayedFiles()
        checkOwnFile(spareName: spareName)
        checkFormerFiles()
        describeFiles()
        noteWaitingFiles()

        report.hasAdoptedPassphrase = self.state.key != state.key
        self.state.vault.local.sync = self.sync
    }

    func files(thatAre standing: SyncReport.Standing) -> [SyncFile] {
        files.filter { self.standing(of: $0) == standing }
    }

    private mutating func admit(_ given: [VaultKey]) {
        for sealed in files.compactMap(\.sealed).sorted(by: { $0.rank > $1.rank }) {
            guard let key = given.first(where: { $0.kdf == sealed.kdf }), !state.ring.holds(key),
                let other = try? sealed.open(with: key)
            else { continue }
            state.admit(other)
        }
    }

    /// Opens the files that the ring has keys for.
    /// One file can bring the key to another, so it repeats until none does.
    private mutating func openFiles() {
        let reader = RecordReader(omittingRecordsOf: state.vault)
        var heldCount = 0
        while heldCount < state.ring.heldIDs.count {
            heldCount = state.ring.heldIDs.count

            for file in files where !isTakenIn(file) {
                // This copy's own file is compared with the vault, so it is read whole.
                guard
                    let other = file.sealed?.open(
                        withKeyFrom: state.ring, reader: file.name == ownName ? RecordReader() : reader)
                else { continue }

                opened[file.name] = other
                if state.ring.isLive(other.key.id) { state.ring.learn(from: other.ring) }
            }
        }
    }

    private mutating func mergeFiles() {
        // A locked file may mean that this passphrase is retired. Until that is settled, no file is trusted in full,
        // and each is left to be read again.
        let isInDoubt = !files(thatAre: .locked).isEmpty

        for file in files {
            guard let other = opened[file.name], let sealed = file.sealed else { continue }

            let isLive = state.ring.isLive(other.key.id)
            state.vault.merge(other.vault, trust: isLive && !isInDoubt ? .full : .limited)
            if isLive && isInDoubt && file.name != ownName { continue }
            sync.files[file.name] = SyncState.SeenFile(sealed, holding: other.vault)
        }

        let live = state.vault.recoveryKeys.live
        ignoredFiles = opened.filter { _, other in
            !state.ring.isLive(other.key.id) && other.vault.recoveryKeys.retired.keys.contains { live[$0] != nil }
        }.keys.sorted()
        sync.files = sync.files.filter { name, _ in !ignoredFiles.contains(name) && files.contains { $0.name == name }
        }
    }

    /// Marks a file under a forgotten passphrase as merged, once a machine that could read it has passed its changes
    /// on.
    private mutating func noteRelayedFiles() {
        let relayed = opened.values.filter { state.ring.isLive($0.key.id) }.flatMap(\.vault.local.mergedRevisions)

        for file in files(thatAre: .outdated) {
            guard let revision = file.sealed?.revision, relayed.contains(revision) else { continue }

            let machine = sync.files[file.name]?.machine
            sync.files[file.name] = SyncState.SeenFile(revision: revision, machine: machine, written: nil)
        }
    }

    private mutating func checkOwnFile(spareName: String) {
        guard let own = files.first(where: { $0.name == ownName }) else {
            sync.hasUnsentChanges = true
            return
        }

        ownRevision = revision(of: own)
        if let earlier = opened[own.name] {
            sync.hasUnsentChanges = earlier.shared != state.shared
        } else if !isMerged(own) {
            sync.hasUnsentChanges = true
            guard own.mayBeWhole, ownRevision == nil || ownRevision != sync.overwrittenRevision else { return }

            // After an old vault file has been put back, it can hold what no other file does.
            sync.formerFiles[own.name] = .unmerged
            state.vault.local.copy = spareName
            ownRevision = nil
        }
    }

    private mutating func checkFormerFiles() {
        var remaining: [String: SyncState.FormerFile] = [:]

        for file in files {
            guard let progress = sync.formerFiles[file.name] else { continue }

            if isMerged(file), let revision = revision(of: file) {
                guard progress == .unmerged || progress == .merged(revision: revision) else { continue }
                remaining[file.name] = .merged(revision: revision)
                replacedFiles.append(file.name)
            } else {
                remaining[file.name] = progress
            }
        }

        sync.formerFiles = remaining
        if !replacedFiles.isEmpty { sync.hasUnsentChanges = true }
    }

    private mutating func describeFiles() {
        for file in files where file.name != ownName && !replacedFiles.contains(file.name) {
            let standing = standing(of: file)
            let local = opened[file.name]?.vault.local
            let seen = sync.files[file.name]
            let written = local?.written ?? (isMerged(file) ? seen?.written : nil)
            report.machines.append(
                SyncReport.Machine(
                    file: file.name, name: local?.machine ?? seen?.machine, written: written ?? file.modified,
                    standing: standing))

            switch standing {
            case .locked: report.problems.append(.locked(file: file.name))
            case .outdated: report.problems.append(.outdated(file: file.name))
            case .unusable where file.isNamedAsByCheckem: report.problems.append(file.problem)
            case .unusable, .own, .merged, .onFormat1, .underOldPassphrase: break
            }
        }
        if !state.ring.isLive(state.key.id) { report.problems.append(.ownPassphraseRetired) }
    }

    /// Records the files that could not be merged, since rereading them is useless until they or this copy's keys
    /// change.
    private mutating func noteWaitingFiles() {
        guard !files.contains(where: \.isWaiting) else { return }

        let unsettled = files.filter { !isMerged($0) && $0.name != ownName }
        let waiting = unsettled.compactMap { file in
            file.sealed.map { (file.name, WaitingFiles.File(revision: $0.revision, standing: standing(of: file))) }
        }
        sync.waiting =
            waiting.isEmpty || !ignoredFiles.isEmpty
            ? nil : WaitingFiles(keys: state.ring.summary, files: Dictionary(waiting) { $1 })
    }

    private func standing(of file: SyncFile) -> SyncReport.Standing {
        if case .waiting(let standing) = file.content { return standing }
        guard let sealed = file.sealed else { return isMerged(file) ? .merged : .unusable }

        let id = sealed.kdf.id
        if isTakenIn(file) {
            if sealed.isFormat1 { return .onFormat1 }
            return state.ring.isLive(id) ? .merged : .underOldPassphrase
        }

        let order = state.ring.order(ofKey: id, generation: sealed.generation)
        if order != .later, state.ring.key(withID: id) != nil { return .unusable }
        return order == .earlier ? .outdated : .locked
    }

    private var ownName: String { state.vault.local.syncFileName }

    private func revision(of file: SyncFile) -> String? {
        if case .unchanged = file.content { sync.files[file.name]?.revision } else { file.sealed?.revision }
    }

    private func isTakenIn(_ file: SyncFile) -> Bool { opened[file.name] != nil || isMerged(file) }

    /// Whether the vault has all that it will ever take from the file as it is now.
    private func isMerged(_ file: SyncFile) -> Bool {
        switch file.content {
        case .unchanged: true
        case .sealed(let sealed): sync.files[file.name]?.revision == sealed.revision
        case .waiting, .broken, .unreadable, .forbidden: false
        }
    }
}
