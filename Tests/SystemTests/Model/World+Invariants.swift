import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// The invariants of docs/keys.md, by their numbers there.
extension World {
    func expect(_ invariant: Int, _ holds: Bool, _ fault: @autoclosure () -> String) {
        if !holds { Issue.record("invariant \(invariant): \(fault()), after: \(story.joined(separator: "; "))") }
    }

    /// After each step, on the machine that took it.
    func check(_ node: Node) throws {
        let paths = [node.file.path] + node.backupPaths + node.folders.flatMap(node.paths)
        let newPaths = paths.filter { path in
            (try? FileSystem().readSealed(path)).map { !observer.hasSeen($0.revision) } ?? false
        }
        let written = try newPaths.filter { !$0.fileName.hasPrefix("thief") }.compactMap(observer.facts)
        let now = try facts(of: node)

        if let last = node.last {
            notePassphrases(from: last, to: now)
            checkNothingIsLost(from: last, to: now, on: node)
            try checkNewSecretsAreBackedUp(from: last, to: now, on: node)
            checkNotesAreKept(from: last, to: now)
            if !node.hasJumpedInTime { checkChangesAreTold(from: last, to: now, on: node) }
        }
        try checkThievesChangeNothing(in: now)
        for file in written { checkWaysIn(to: file, writtenBy: now) }
        try checkCopies(of: now, on: node)

        if node.format1 == nil, node.last?.revision != now.revision, node.last?.isFormat1 == true {
            expect(7, !now.isFormat1, "a write left the vault in format 1")
        }

        for path in node.paths(in: node.folder) where !path.fileName.hasPrefix("thief") {
            let bytes = try home.bytes(path)
            if try observer.facts(at: path) != nil, !archive.contains(where: { $0.bytes == bytes }) {
                archive.append((path.fileName, bytes))
            }
        }
        if node.last?.revision != now.revision { node.oldVaults.append(try home.bytes(node.file.path)) }
        node.last = now
        node.said = []
        node.changedSecrets = []
        node.changedNames = []
        node.hasJumpedInTime = false
    }

    /// A machine that gives no warning is both sending and receiving.
    func checkExchange(on node: Node) throws {
        let now = try facts(of: node)

        for path in node.paths(in: node.folder) {
            guard let other = try observer.facts(at: path) else { continue }

            let isTakenIn = other.counters.allSatisfy { secret, counter in
                now.counters[secret].map { $0 >= counter } ?? mayBeGone(secret)
            }
            expect(6, isTakenIn || !node.said.isEmpty, "changes did not come in, and nothing was said")

            let isReadable =
                other.isFormat1 && now.order.age(of: other.header) == .present && !node.hasSaid("different passphrase")
            let isFolderUsable = !node.hasSaid("cannot be reached") && !node.hasSaid("lost every file")
            expect(7, isTakenIn || !isReadable || !isFolderUsable, "the changes of checkem 1.0.0 did not come in")
        }

        guard node.said.isEmpty, !now.isFormat1 else { return }
        let sent = try node.ownSyncPath.flatMap(observer.facts)
        expect(
            6, sent?.counters == now.counters && sent?.papers == now.papers,
            "changes were not sent, and nothing was said")
    }

    /// Straight after the user has purged an account.
    func checkPurge(of secret: String, on node: Node) throws {
        let isFolderAway = FileSystem().status(node.folder) == nil
        let known = node.folders.filter { $0 == node.folder || !node.forgottenFolders.contains($0) }
        let paths = [node.file.path] + node.backupPaths + known.flatMap(node.paths)

        for path in paths where try observer.facts(at: path)?.secrets.contains(secret) == true {
            let isNamed = node.hasSaid(path.fileName) || (isFolderAway && node.hasSaid(path.folder))
            expect(5, isNamed && path != node.file.path, "\(path) keeps a purged secret, and was not named")
        }
    }

    /// Once every machine has everything.
    func checkEnd() throws {
        let all = try nodes.map(facts)
        let stolen = Set(thefts.flatMap(\.purged))
        let backedUp = try nodes.flatMap(\.backupPaths).compactMap(observer.facts).flatMap(\.secrets)
        let owed = added.subtracting(removed).subtracting(stolen).subtracting(overwritten).subtracting(
            leftInBackups.intersection(backedUp))
        let thievesPapers = Set(thefts.map(\.paper))

        for now in all {
            expect(6, now.counters == all[0].counters && now.papers == all[0].papers, "the machines do not agree")
            expect(1, now.secrets.isSuperset(of: owed), "a secret is lost")
            for (secret, spent) in highestSpent where !removed.contains(secret) && !stolen.contains(secret) {
                expect(1, (now.counters[secret] ?? .max) > spent, "a counter is behind a code that was used")
            }

            let honest = Set(observer.papers.indices).subtracting(thievesPapers).subtracting(doubtfulPapers)
            expect(2, now.papers.isDisjoint(with: endedPapers.intersection(honest)), "a replaced recovery key works")
            expect(4, now.papers.isSuperset(of: honest.subtracting(endedPapers)), "the recovery key does not work")

            for (secret, texts) in notes where !mayBeGone(secret) {
                expect(8, now.notes(of: secret).isSuperset(of: texts.subtracting(purgedNotes)), "a note's text is lost")
            }

            let surelyPurged = purged.subtracting(edited).subtracting(doubtfulPurges)
            expect(5, now.secrets.isDisjoint(with: surelyPurged), "a purged secret has come back")
        }
    }

    func mayBeGone(_ secret: String) -> Bool {
        purged.contains(secret) || thefts.contains { $0.purged.contains(secret) }
    }

    private func notePassphrases(from last: Facts, to now: Facts) {
        guard now.passphrase != last.passphrase else { return }

        let held = last.heldKeyIDs.compactMap { observer.key(withID: $0)?.passphrase }
        replaced[now.passphrase, default: []].formUnion(held + held.flatMap { replaced[$0] ?? [] })
    }

    private func checkNothingIsLost(from last: Facts, to now: Facts, on node: Node) {
        let believed = thefts.filter { !isImmune(last, to: $0) }.flatMap(\.purged)
        let lost = last.secrets.subtracting(now.secrets).subtracting(purged).subtracting(believed)
        expect(last.isFormat1 ? 7 : 1, lost.isEmpty, "a secret went that nobody purged")

        let wentBack = last.counters.contains { secret, counter in (now.counters[secret] ?? .max) < counter }
        expect(1, !wentBack, "a counter went back")

        expect(2, now.papers.isDisjoint(with: last.retiredPapers), "a retired recovery key works again")

        // On adopting a passphrase, a machine may drop the keys that it only heard of, until their makers follow.
        let owed = now.keyID == last.keyID ? last.papers : last.papers.intersection(node.madePapers)
        expect(4, now.papers.isSuperset(of: owed.subtracting(endedPapers)), "the recovery key has stopped working")
    }

    private func checkNewSecretsAreBackedUp(from last: Facts, to now: Facts, on node: Node) throws {
        guard !now.isFormat1 else { return }

        let backedUp = try node.backupPaths.first.flatMap(observer.facts)?.secrets ?? []
        let isBackedUp = now.secrets.subtracting(last.secrets).isSubset(of: backedUp)
        expect(1, isBackedUp || node.hasSaid("not being backed up"), "a secret has no backup, and nothing was said")
    }

    /// A thief's account can come only by way of a machine that has not yet seen the new passphrase.
    func checkThievesChangeNothing(in now: Facts) throws {
        for (index, theft) in thefts.enumerated() where now.secrets.contains(theft.added) {
            if !isImmune(now, to: theft) { thefts[index].hasFooledSomeone = true }
            expect(3, thefts[index].hasFooledSomeone, "a file under an old passphrase added an account")
        }
    }

    private func checkWaysIn(to file: Facts, writtenBy vault: Facts) {
        for old in replaced[vault.passphrase] ?? [] {
            expect(2, !observer.keyIDs(reachableFrom: old).contains(file.keyID), "'\(old)' opens a new file")
        }
        expect(2, !file.exposesKey, "a recovery key leads to a passphrase's key")
        expect(2, file.papers.isDisjoint(with: vault.retiredPapers), "a retired recovery key opens a new file")

        for theft in thefts where isImmune(vault, to: theft) {
            expect(3, !file.papers.contains(theft.paper), "a thief's recovery key opens a new file")
        }
    }

    private func checkCopies(of now: Facts, on node: Node) throws {
        guard !now.isFormat1 else { return }

        for backup in try node.backupPaths.compactMap(observer.facts) where now.heldKeyIDs.contains(backup.keyID) {
            expect(2, backup.keyID == now.keyID, "a backup is still under an old passphrase")
            expect(4, backup.papers == now.papers, "a backup does not have the vault's recovery keys")
            expect(
                5, backup.secrets.isDisjoint(with: now.purged.subtracting(now.secrets)),
                "a backup keeps a purged secret")
        }
    }
}
