import Terminal
import Vault

extension Session {
    /// Imports what is new in the followed snapshots, and says so. It never fails. Returns whether an account changed.
    @discardableResult
    package func importFollowedBackups() -> Bool { report(readFollowed()) }

    /// Reads the followed snapshots without reporting on them. A caller that has a screen of its own shows the progress.
    package func readFollowed(_ slowReading: SlowReading? = nil) -> [Follower.Outcome] {
        guard let vault = vault as? OpenVault, !vault.file.isReadOnly, !vault.contents.followed.isEmpty else {
            return []
        }
        var follower = Follower(self, vault: vault)
        follower.slowReading = slowReading ?? SlowReading(self)
        return follower.readAll(isPatient: false)
    }

    /// Reports what `readFollowed` found, and returns whether an account changed.
    @discardableResult
    package func report(_ outcomes: [Follower.Outcome]) -> Bool {
        for outcome in outcomes {
            console.report(changesIn: outcome, atMost: Console.mostListedForPerson)
            if outcome.hasNewSkips { console.reportLeftovers(of: outcome.entries) }
            if let trouble = outcome.trouble { warnOnce(trouble) }
        }
        tellOfNewKeys()
        return outcomes.contains { $0.report?.changes.isEmpty == false }
    }

    /// The accounts that `find` gives, once the followed snapshots have had their say.
    ///
    /// They are read if it finds nothing, or finds an account of which they may have a newer key.
    package func lookUp(in vault: any UnlockedVault, _ find: (Contents) throws -> [Entry]) throws -> [Entry] {
        if let found = try? find(vault.contents), !found.isEmpty, !found.contains(where: vault.contents.isFollowed) {
            return found
        }
        importFollowedBackups()
        return try find(vault.contents)
    }

    /// The accounts that the words together match most closely.
    package func candidates(for words: [String], in contents: Contents) throws(Failure) -> [Entry] {
        try contents.entries.refuse(words, ifAmong: contents.removed)
        return try contents.entries.candidates(for: words, isExact: !host.isInteractive)
    }

    /// The accounts in the groups that any of the queries match, in the user's order; all of them if there is no query.
    package func accounts(_ queries: [String], inGroups groups: [String], of vault: any UnlockedVault) throws -> [Entry]
    {
        try lookUp(in: vault) { contents in
            let entries = try contents.entries.inGroups(groups)
            var ids: Set<String> = []
            for query in queries {
                try contents.entries.refuse([query], ifAmong: contents.removed)
                ids.formUnion(try entries.candidates(for: [query], isExact: !host.isInteractive).map(\.id))
            }
            return queries.isEmpty ? entries : entries.filter { ids.contains($0.id) }
        }
    }
}
