extension VaultEditor {
    /// Imports the accounts of a snapshot, and follows its path from now on.
    package mutating func follow(_ path: FollowedPath, takingIn accounts: [Account]) throws -> FollowingReport {
        // Another process may have read it since `path` was looked up.
        let earlier = vault.local.followed.first { $0.path == path.path }

        // A file's time can be wrong either way, but what is read later here is later.
        let written = min(path.lastRead?.time ?? now, now).unixSeconds
        let stamp = min(max(written, Self.leastStamp(after: earlier?.stamp)), SnapshotMerge.stampLimit - 1)
        let before = contents
        let merge = SnapshotMerge(accounts, stamp: stamp, after: earlier, into: self)

        var path = path
        path.stamp = stamp
        path.seen = merge.seen
        path.goneIDs = merge.goneIDs
        var editor = merge.editor
        editor.vault.local.followed = vault.local.followed.filter { $0.path != path.path } + [path]
        editor.findReplacedKeys(arrivals: merge.arrivals)
        guard editor.contents.entries.count <= max(Account.mostInVault, before.entries.count) else {
            throw VaultError.tooManyAccounts
        }

        self = editor
        var report = merge.report
        report.changes = Difference(from: before, to: contents).changes
        report.added = contents.entries.filter { before.vault.records[$0.id]?.origin == nil }.map(\.account)
        return report
    }

    /// Changes what is known of a followed path, when there was nothing to import.
    package mutating func update(followed path: String, _ change: (inout FollowedPath) -> Void) {
        guard let index = vault.local.followed.firstIndex(where: { $0.path == path }) else { return }
        change(&vault.local.followed[index])
    }

    package func isFollowing(_ path: String) -> Bool { vault.local.followed.contains { $0.path == path } }

    package mutating func unfollow(_ path: String) { vault.local.followed.removeAll { $0.path == path } }

    /// Leaves a tombstone for a key that is about to be purged, so that no snapshot brings it back under any label.
    mutating func keepFromBeingFollowed(_ id: String) {
        guard let generator = vault.records[id]?.account?.generator else { return }
        var mark = AccountRecord()
        mark.edits = AccountRecord.editsOfFollowing
        mark.purge()

        // Another machine may have imported it meanwhile.
        for markID in [AccountRecord.id(ofFollowedKey: generator), AccountRecord.id(ofPurgedKey: generator)]
        where vault.records[markID] == nil {
            vault.records[markID] = mark
        }
    }
}

extension Contents {
    /// Throws if the last key of a snapshot is only the start of one that it used to have.
    /// A list of URIs has no other sign of its end.
    package func checkIsWhole(_ snapshot: [Account], at path: String) throws(Failure) {
        guard let last = snapshot.last?.generator.secret, let seen = followed.first(where: { $0.path == path })?.seen
        else { return }

        let keys = snapshot.map(\.generator.secret)
        let followedKeys = (entries + removed).filter { seen[$0.id] != nil }.map(\.generator.secret)
        guard followedKeys.contains(where: { $0.starts(with: last) && !keys.contains($0) }) else { return }
        throw Failure("its last key is cut short, so it may be half copied", remedy: "let the copy finish")
    }
}
