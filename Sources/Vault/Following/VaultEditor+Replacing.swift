/// The rule that tells from followed snapshots that a site has been set up again: one label, and another key under it.
///
/// It runs after each snapshot and each sync, since either can bring the half of the story that was missing.
extension VaultEditor {
    /// Makes each key that has gone from a snapshot an old key of the account that has its label there now.
    ///
    /// `arrivals` are the records that the snapshot has just brought for the first time.
    mutating func findReplacedKeys(arrivals: Set<String> = []) {
        let followed = vault.local.followed
        let inBackups = Set(followed.flatMap(\.presentIDs))
        for path in followed {
            let seen = path.seen
            let holders = holdersOfLabels(in: path)
            var successions: [(oldID: String, newID: String, label: Label)] = []
            var dropped: [String] = []

            for (id, record) in vault.records.sorted(by: { $0.key < $1.key }) where !inBackups.contains(id) {
                guard let label = record.labelInSnapshot(isSeenHere: seen[id] != nil),
                    let newID = holders[label.text.folded], let new = vault.records[newID],
                    new.origin?.keyID != record.origin?.keyID
                else { continue }

                let isLinked = lineage(of: id).contains(newID)
                if seen[id] != nil {
                    // An older account that is renamed to the label of a deleted one is no new key for that one.
                    let isNewer = arrivals.contains(newID) || new.added >= record.added
                    guard isLinked || isNewer || new.origin?.label.text.folded == label.text.folded else { continue }
                    if record.fields[Fields.isReplaced] == nil || arrivals.contains(newID) { dropped.append(id) }
                } else if record.fields.inUseSince > path.stamp {
                    // Another machine has read a later snapshot than this one has.
                    continue
                }
                if !isLinked { successions.append((id, newID, label)) }
            }

            link(labelling(successions, keepingLabelsOf: Set(seen.keys).subtracting(arrivals), seen: seen))
            for id in dropped { markReplaced(id, by: path.stamp) }
            if !successions.isEmpty || !dropped.isEmpty { settleLineages() }
        }
    }

    /// The record that has each label in the path's last snapshot, unless several have it or its key is known to be old.
    private func holdersOfLabels(in path: FollowedPath) -> [String: String] {
        let labelled = path.presentIDs.compactMap { id -> (label: String, id: String)? in
            guard let fields = vault.records[id]?.fields, fields[Fields.isReplaced] != true else { return nil }
            return fields[Fields.labelInSnapshot].map { ($0.text.folded, id) }
        }
        return Dictionary(grouping: labelled, by: \.label).compactMapValues { $0.count == 1 ? $0.first?.id : nil }
    }

    /// Gives each account the label that it had under its old key, without any number that the new key caused.
    ///
    /// A key that has been an account here beside the old one keeps a label of its own.
    private func labelling(
        _ pairs: [(oldID: String, newID: String, label: Label)], keepingLabelsOf established: Set<String>,
        seen: [String: SeenAccount]
    ) -> [Succession] {
        guard !pairs.isEmpty else { return [] }
        let involved = Set(pairs.flatMap { lineage(of: $0.oldID) + lineage(of: $0.newID) })
        var names = NameSet(of: contents.entries.filter { !involved.contains($0.id) }.map(\.account))
        var given: [String: Label] = [:]

        return pairs.map { oldID, newID, labelInSnapshot in
            let formerID = shown.lineage(of: oldID)?.presentID ?? oldID
            let keepsOwn = established.contains(newID) && seen[oldID] != nil
            let label = vault.records[keepsOwn ? newID : formerID]?.account?.label ?? labelInSnapshot
            let unique = given[newID] ?? names.take(label.isNumbering(of: labelInSnapshot) ? labelInSnapshot : label)
            given[newID] = unique
            return Succession(oldID: formerID, newID: newID, label: unique)
        }
    }

    /// Marks a key as old, unless it already is or the user has chosen it since the snapshot was written.
    private mutating func markReplaced(_ id: String, by stamp: Int) {
        guard let fields = vault.records[id]?.fields, fields[Fields.isReplaced] != true else { return }
        let former = fields.stamp(of: Fields.isReplaced)
        guard former.map(SnapshotMerge.seconds) ?? 0 <= stamp else { return }
        vault.records[id]?.fields.set(Fields.isReplaced, to: true, stamp: max(stamp, Self.leastStamp(after: former)))
    }
}

extension AccountRecord {
    /// The label that the key last had in a followed snapshot, or nil if it has been in none.
    ///
    /// Release 1.2.0 did not record that. It is then the label that a snapshot gave the account, or its first one.
    fileprivate func labelInSnapshot(isSeenHere: Bool) -> Label? {
        if let recorded = fields[Fields.labelInSnapshot] { return recorded }
        guard let first = origin?.label, isSeenHere || edits.covers(Self.editsOfFollowing) else { return nil }
        guard let label = fields[Fields.label], fields.stamp(of: Fields.label) ?? 0 < SnapshotMerge.stampLimit else {
            return first
        }
        return label.isNumbering(of: first) ? first : label
    }
}
