/// Says which of the vault's accounts each entry of a snapshot is. They are matched by their key.
struct SnapshotPairing {
    /// One entry of the snapshot.
    struct Pair {
        let there: Account
        let hashes: SeenAccount
        /// The id of the vault's record for the entry, which may be removed or purged. Nil for a new key.
        var id: String?
    }

    /// A record that has, or once had, a key.
    private struct Candidate {
        let id: String
        /// The hashes of the account as it is here, and as the last snapshot had it.
        let versions: [SeenAccount]
    }

    private(set) var pairs: [Pair] = []
    /// The entries that have the same key as another.
    private(set) var repeats: [Label] = []

    init(_ snapshot: [Account], with vault: Vault, seen: [String: SeenAccount]) {
        var places: [String: Int] = [:]
        for account in snapshot {
            let hashes = SeenAccount(account)
            guard let place = places[hashes[.key]] else {
                places[hashes[.key]] = pairs.count
                pairs.append(Pair(there: account, hashes: hashes))
                continue
            }
            repeats.append(account.label)
            var merged = pairs[place].there
            merged.generator = Self.later(of: merged.generator, account.generator)
            pairs[place] = Pair(there: merged, hashes: SeenAccount(merged))
        }

        // One key can be in several accounts, so the closest matches are made first.
        let candidates = Self.candidates(in: vault, seen: seen)
        for parts in [[.parameters], []] as [[SeenAccount.Part]] {
            for (index, pair) in pairs.enumerated() where pair.id == nil {
                let match = candidates[pair.hashes[.key]]?.first { candidate in
                    candidate.versions.contains { version in parts.allSatisfy { version[$0] == pair.hashes[$0] } }
                }
                pairs[index].id = match?.id
            }
        }
    }

    /// Of two entries with one key, the one whose counter has gone further, or else the one that was added last.
    private static func later(of first: Generator, _ second: Generator) -> Generator {
        (first.counter ?? 0) > (second.counter ?? 0) ? first : second
    }

    /// The records that could match, by the hash of their key.
    ///
    /// Present accounts come first, and among them those that were matched before.
    private static func candidates(in vault: Vault, seen: [String: SeenAccount]) -> [String: [Candidate]] {
        let shown = vault.shown
        let rank = { (id: String, record: AccountRecord) in
            (record.isRemoved || shown.isOldKey(id) ? 1 : 0, seen[id] == nil ? 1 : 0, id)
        }

        var candidates: [String: [Candidate]] = [:]
        for (id, record) in vault.records.sorted(by: { rank($0.key, $0.value) < rank($1.key, $1.value) }) {
            let versions = [
                record.account.map(SeenAccount.init), record.origin != nil || record.isRemoved ? seen[id] : nil,
            ].compactMap { $0 }
            if let key = versions.first?[.key] {
                candidates[key, default: []].append(Candidate(id: id, versions: versions))
            }
        }
        return candidates
    }
}
