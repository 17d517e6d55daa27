/// The records that are one account. Each key that it has had is a record, and one of them is the present key.
///
/// Which one that is follows from registers that merge, so every copy of the vault agrees on it.
struct Lineage: Sendable {
    /// How strong a record's claim to be the present key is.
    private struct Rank: Comparable {
        let parts: [Int]

        static func < (left: Rank, right: Rank) -> Bool { left.parts.lexicographicallyPrecedes(right.parts) }
    }

    /// The records' ids in order, including any that have been purged.
    let ids: [String]
    /// The record that gives the account's codes, unless it is removed. Nil if every key is known to be old.
    let presentID: String?

    /// The accounts that have more than one record.
    static func all(in records: [String: AccountRecord]) -> [Lineage] {
        var links: [String: [String]] = [:]
        for (id, record) in records {
            for other in record.fields.linkedIDs where other != id {
                links[id, default: []].append(other)
                links[other, default: []].append(id)
            }
        }
        return links.keys.sorted().compactMap { first in
            var ids: [String] = []
            var unvisited = [first]
            while let id = unvisited.popLast() {
                guard let linked = links.removeValue(forKey: id) else { continue }
                ids.append(id)
                unvisited += linked
            }
            return ids.isEmpty ? nil : Lineage(ids.sorted(), in: records)
        }
    }

    private init(_ ids: [String], in records: [String: AccountRecord]) {
        self.ids = ids
        let members = ids.compactMap { id in records[id].flatMap { $0.origin == nil ? nil : (id: id, record: $0) } }

        // Two machines can each have made a record for one key, and what is said of either holds for both.
        let byKey = Dictionary(grouping: members) { $0.record.origin?.keyID }
        let ranked = byKey.values.flatMap { twins -> [(id: String, rank: Rank)] in
            let verdict = twins.compactMap { $0.record.fields[register: Fields.isReplaced.name] }.max {
                $0.stamp < $1.stamp
            }
            guard verdict?.value != .bool(true) else { return [] }
            let since = twins.map(\.record.fields.inUseSince).max() ?? 0
            return twins.map { id, record in
                let isReplaced = record.fields[Fields.isReplaced] == true
                return (id, Rank(parts: [since, record.isRemoved ? 0 : 1, isReplaced ? 0 : 1]))
            }
        }
        presentID = ranked.max { ($0.rank, $1.id) < ($1.rank, $0.id) }?.id
    }

    var oldIDs: [String] { ids.filter { $0 != presentID } }
}

extension Fields {
    /// Whether the key is known to have been replaced. It is false once the user has chosen this key.
    static let isReplaced: Member<Bool> = .flag("replaced")
    /// The key's label in a followed snapshot. Its stamp is the time of the first snapshot that was seen to have it.
    static let labelInSnapshot: Member<Label> = .object("backupLabel")

    private static let linkPrefix: String = "key."

    /// The ids of other records of the same account. Links are never taken away.
    var linkedIDs: [String] { registers(prefix: Self.linkPrefix).compactMap { $0.name.after(prefix: Self.linkPrefix) } }

    mutating func link(to id: String) { self[register: Self.linkPrefix + id] = Register(.bool(true), stamp: 1) }

    /// When the key was last known to be the one in use, in seconds: by a snapshot, or by the user's choice.
    var inUseSince: Int {
        let chosen = self[Self.isReplaced] == false ? stamp(of: Self.isReplaced) : nil
        return [chosen, stamp(of: Self.labelInSnapshot)].compactMap { $0 }.map(SnapshotMerge.seconds).max() ?? 0
    }

    /// The registers that describe the account and not one of its keys, and so pass to a new key.
    var ofAccount: Fields {
        let ofKey = [
            Self.isReplaced.name, Self.labelInSnapshot.name, Self.added.name, Self.type.name, Self.algorithm.name,
            Self.digits.name, Self.period.name, Self.parameters.name,
        ]
        var fields = self
        for name in ofKey { fields[register: name] = nil }
        return fields
    }
}
