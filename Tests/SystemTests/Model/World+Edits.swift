import Accounts
import Support

@testable import Vault

/// Invariants 8 to 10 of docs/keys.md: what the user typed is kept, and no merge overrules it in silence.
extension World {
    func checkNotesAreKept(from last: Facts, to now: Facts) {
        for secret in last.secrets where !mayBeGone(secret) {
            let lost = last.notes(of: secret).subtracting(now.notes(of: secret)).subtracting(purgedNotes)
            expect(8, lost.isEmpty, "a note's text went that nobody purged")
        }
    }

    func checkChangesAreTold(from last: Facts, to now: Facts, on node: Node) {
        let present = Dictionary(uniqueKeysWithValues: now.contents.entries.map { ($0.id, $0) })

        for old in last.contents.entries where !node.changedSecrets.contains(old.secret) {
            guard let new = present[old.id] else {
                let isTold = node.hasSaid("another machine", of: old.label.text) || now.hasNewsOfKey(for: old)
                expect(9, isTold, "an account went in silence")
                continue
            }

            let isNoteKept = old.account.note.isEmpty || old.account.note == new.account.note
            expect(9, isNoteKept || node.hasSaid("replaced the note", of: new.label.text), "a note changed in silence")
            expect(9, old.label == new.label || node.hasSaid("renamed", of: old.label.text), "renamed in silence")

            let isAliasKept = old.account.alias == nil || old.account.alias == new.account.alias
            expect(9, isAliasKept || node.hasSaid("alias", of: new.label.text), "an alias changed in silence")
        }

        for new in now.contents.entries where last.goneIDs.contains(new.id) && !node.changedSecrets.contains(new.secret)
        {
            expect(9, node.hasSaid("undoes the removal", of: new.label.text), "a removal was undone in silence")
        }

        if last.revision == now.revision {
            expect(9, !node.hasSaid("replaced the note") && !node.hasSaid("a sync"), "a change was told again")
        }
        checkNamesKeepTheirKeys(from: last, to: now, on: node)
    }

    private func checkNamesKeepTheirKeys(from last: Facts, to now: Facts, on node: Node) {
        for old in last.contents.entries {
            for name in old.names where !node.changedNames.contains(name) {
                let holder = now.contents.entries.first { $0.names.contains(name) && $0.secret != old.secret }
                let isNewKey = holder == now.contents.account(withKey: old.id) && now.hasNewsOfKey(for: old)
                let hasOtherKey = holder != nil && !isNewKey
                expect(10, !hasOtherKey || node.hasSaid("another key's codes", of: name), "\(name) changed its key")
            }
        }
    }
}

extension Facts {
    /// Whether the account has a new key, of which the next command will tell.
    fileprivate func hasNewsOfKey(for old: Entry) -> Bool {
        contents.account(withKey: old.id).map(contents.untoldKeyChanges.contains) ?? false
    }
}
