import Accounts
import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

extension World {
    private enum Step: CaseIterable {
        case add, rename, setAlias, setNote, purgeNotes, setUpAgain, useCounter, remove, purge, open, sync
        case passwd, newPaper, removePaper, usePaper
        case restoreBackup, loseVault, loseMachine, putBackOldVault, changeFolder, upgrade, thief, loseCache

        /// The everyday steps come more often, so that the rare ones have something to act on.
        static let weighted =
            allCases + [
                .add, .add, .setNote, .setNote, .useCounter, .open, .open, .sync, .sync, .sync, .passwd, .newPaper,
            ]
    }

    /// So few that machines which are apart choose the same.
    private static let sharedNames = ["b0", "b1", "b2"]

    func takeStep() throws {
        for _ in 0..<random.number(0...3) { try letFolderAct() }

        let node = random.pick(nodes)
        let step = node.format1 == nil ? random.pick(Step.weighted) : random.pick([.add, .add, .upgrade])
        let error = random.pick([0, 0, 0, 1, -1]) * 365 * 86_400
        node.clock.set(Moment(unixSeconds: 1_800_000_000 + story.count + error))

        let isFolderAway = node.format1 == nil && step != .loseMachine && random.number(0...9) == 0
        story.append("\(node.root.fileName): \(step)" + (isFolderAway ? ", folder away" : ""))

        let folder = node.folder
        if isFolderAway { rename(folder, folder + ".away") }
        try perform(step, on: node)
        if isFolderAway { rename(folder + ".away", folder) }
        try check(node)
    }
    private func letFolderAct() throws {
        let target = random.pick(nodes)
        let old = archive.randomElement(using: &random)

        switch (random.number(0...11), old) {
        case (0, let old?):
            story.append("late file to \(target.root.fileName)")
            try deliver(old.bytes, named: old.name, to: target)
        case (1, let old?):
            story.append("half a file to \(target.root.fileName)")
            try deliver(Array(old.bytes.prefix(old.bytes.count / 2)), named: old.name, to: target)
        case (2, let old?):
            story.append("file lost on \(target.root.fileName)")
            unlink(target.folder + "/" + old.name)
        default:
            let source = random.pick(nodes.filter { $0 !== target })
            story.append("carry \(source.root.fileName) to \(target.root.fileName)")
            try carry(from: source, to: target)
        }
    }

    private func perform(_ step: Step, on node: Node) throws {
        switch step {
        case .add:
            try add(on: node)
        case .rename, .setAlias, .setNote, .purgeNotes, .setUpAgain, .useCounter, .remove, .purge:
            try node.run(observer) { try change($0, by: step, on: node) }
        case .open:
            try node.run(observer)
            try checkExchange(on: node)
        case .sync:
            try node.sync(observer, giving: random.number(0...3) == 0 ? [] : honestPassphrases)
            try checkExchange(on: node)
        case .passwd:
            try changePassphrase(on: node) { key in try node.run(observer) { try $0.changeKey(to: key) } }
        case .newPaper, .removePaper:
            try replacePaper(on: node, withNew: step == .newPaper)
        case .usePaper:
            try usePaper(on: node)
        case .restoreBackup:
            try restore(node.file.backups.all.randomElement(using: &random), on: node)
        case .loseVault:
            try loseVault(on: node)
        case .loseMachine:
            try loseMachine(node)
        case .putBackOldVault:
            try putBackOldVault(on: node)
        case .changeFolder:
            node.folders.append(node.root + "/folder\(node.folders.count)")
            try FileSystem().makeFolders(node.folder)
            try node.sync(observer, giving: [], naming: true)
        case .upgrade:
            node.format1 = nil
            try node.run(observer)
        case .loseCache:
            unlink(node.file.path + ".sync")
            try node.run(observer)
        case .thief:
            try steal(from: node)
        }
    }

    private func change(_ vault: OpenVault, by step: Step, on node: Node) throws {
        let candidates = vault.contents.entries.filter { step != .useCounter || $0.generator.counter != nil }
        guard let entry = candidates.randomElement(using: &random) else { return }
        node.changedSecrets.insert(entry.secret)
        node.changedNames.formUnion(entry.names)

        switch step {
        case .rename:
            edited.insert(entry.secret)
            let label = Label(parsing: random.pick(Self.sharedNames))
            node.changedNames.formUnion([
                entry.label.text, try vault.update { try $0.rename(entry.id, to: label) }.text,
            ])
        case .setAlias:
            try setAlias(of: entry, in: vault, on: node)
        case .setNote:
            edited.insert(entry.secret)
            notes[entry.secret, default: []].insert("note \(story.count)")
            try vault.update { try $0.setNote(of: entry.id, to: "note \(story.count)") }
        case .purgeNotes:
            edited.insert(entry.secret)
            purgedNotes.formUnion(([entry.account.note] + vault.contents.earlierNotes(of: entry).map(\.text)))
            try vault.update { try $0.purgeNotes(of: entry.id) }
        case .setUpAgain:
            removed.insert(entry.secret)
            let account = try newAccount(labelled: entry.label.text)
            try vault.update { editor in
                editor.remove(entry.id)
                _ = try editor.add([account])
            }
        case .useCounter:
            edited.insert(entry.secret)
            let counter = try vault.update { try $0.takeCounter(of: entry.id) }
            highestSpent[entry.secret] = max(counter, highestSpent[entry.secret] ?? 0)
        case .remove:
            removed.insert(entry.secret)
            try vault.update { $0.remove(entry.id) }
        default:
            removed.insert(entry.secret)
            let keys = ([entry] + vault.contents.oldKeys(of: entry)).map(\.secret)
            removed.formUnion(keys)
            purged.formUnion(keys)
            // The command makes the user remove an account that has old keys first.
            if keys.count > 1 { try vault.update { $0.remove(entry.id) } }
            try vault.update { $0.purge(entry.id) }
            node.said += vault.takeMessages()
            try checkPurge(of: entry.secret, on: node)
        }
    }

    private func setAlias(of entry: Entry, in vault: OpenVault, on node: Node) throws {
        var account = entry.account
        account.alias = random.pick(Self.sharedNames)
        guard !vault.contents.entries.contains(where: { $0.names.contains(account.alias ?? "") }) else { return }

        edited.insert(entry.secret)
        try vault.update { try $0.change([entry.id]) { _ in account } }
    }

    private func changePassphrase(on node: Node, _ change: (VaultKey) throws -> Void) throws {
        let before = try facts(of: node)
        try change(observer.newKey("chosen at \(story.count)"))

        let after = try facts(of: node)
        for (index, theft) in thefts.enumerated() where !isImmune(before, to: theft) {
            let hasTakenIt = after.papers.contains(theft.paper) || !after.purged.isDisjoint(with: theft.purged)
            if hasTakenIt { thefts[index].isLaundered = true }
            if after.secrets.contains(theft.added) { thefts[index].hasFooledSomeone = true }
        }
    }

    private func replacePaper(on node: Node, withNew: Bool) throws {
        try node.run(observer) { vault in
            let ended = try facts(of: node).papers
            let paper = withNew ? observer.newPaper() : nil
            if let paper {
                try vault.replaceRecoveryKeys(with: paper.key) { true }
            } else {
                try vault.removeRecoveryKeys()
            }

            endedPapers.formUnion(ended)
            if let paper { node.madePapers.insert(paper.index) }
            expect(2, try facts(of: node).papers.isDisjoint(with: ended), "a replaced recovery key opens the vault")
            expect(
                4, try facts(of: node).papers.isSuperset(of: [paper?.index].compactMap { $0 }), "the new key does not")
        }
    }

    private func usePaper(on node: Node) throws {
        let stolen = Set(thefts.map(\.paper))
        guard let paper = try facts(of: node).papers.subtracting(stolen).min() else { return }

        try changePassphrase(on: node) { key in
            let rescue = try Rescue(node.file, key: observer.papers[paper], folder: nil)
            node.said += try rescue.finish(with: key).vault.takeMessages()
        }
    }

    func restore(_ backup: Backup?, on node: Node) throws {
        guard let sealed = try backup?.read(), let key = observer.key(withID: sealed.kdf.id)?.key else { return }

        let saved = try sealed.open(with: key)
        try node.run(observer) { vault in
            if vault.predates(saved) { node.hasJumpedInTime = true }
            let restored = try vault.restore(from: saved)
            edited.formUnion(restored.map(\.secret))
            node.changedSecrets.formUnion(restored.map(\.secret))
            node.changedNames.formUnion(restored.flatMap(\.names))
        }
    }

    private func loseVault(on node: Node) throws {
        guard let newest = node.file.backups.all.first, try newest.read().revision == node.file.read().revision,
            let key = try observer.key(withID: newest.read().kdf.id)?.key
        else { return }

        unlink(node.file.path)
        node.said += try node.file.rebuild(from: newest.read().open(with: key)).vault.takeMessages()
    }

    /// Only once the folder has everything, since what was never sent is lost with its disk.
    private func loseMachine(_ node: Node) throws {
        let isUpToDate = try node.sync(observer, giving: honestPassphrases, naming: true).isEmpty
        try check(node)
        let before = try facts(of: node)
        let hasStrangers = try node.backupPaths.contains { try observer.facts(at: $0)?.keyID != before.keyID }
        guard isUpToDate, !hasStrangers, !before.isFormat1 else { return }

        let passphrase = try #require(try node.ownSyncPath.flatMap(observer.facts)).passphrase
        for other in nodes where other !== node { try carry(from: node, to: other) }
        for path in node.backupPaths + [node.file.path] { unlink(path) }
        node.oldVaults = []
        node.folders = [node.folder]
        forgetDecisions(of: node)

        if let paper = before.papers.subtracting(thefts.map(\.paper)).min(), random.number(0...1) == 0 {
            let rescue = try Rescue(node.file, key: observer.papers[paper], folder: node.syncFolder)
            let chosen = "chosen at \(story.count)"
            // With no vault to say which passphrases are old, a recovery key believes any file that it opens.
            for index in thefts.indices { thefts[index].hasFooledSomeone = true }
            _ = try rescue.finish(with: observer.newKey(chosen))
            replaced[chosen] = replaced[before.passphrase, default: []].union([before.passphrase])
        } else {
            _ = try node.file.create(from: node.syncFolder.read(), passphrase: SecretBytes(passphrase.utf8))
            try node.sync(observer, giving: [], naming: true)
        }

        expect(1, try facts(of: node).secrets.isSuperset(of: before.secrets), "a new machine did not get everything")
        node.last = nil
    }

    private func putBackOldVault(on node: Node) throws {
        guard let old = node.oldVaults.randomElement(using: &random) else { return }

        let hadBackup = try node.file.backups.all.first?.read().revision == node.file.read().revision
        let held = try facts(of: node).secrets
        try home.write(node.file.path, bytes: old)
        if !hadBackup { overwritten.formUnion(try held.subtracting(secretsWithinReach(of: node))) }

        node.hasJumpedInTime = true
        try node.run(observer)

        // Before the user restores anything, it is a machine that has not heard of the new passphrase.
        try checkThievesChangeNothing(in: facts(of: node))
        if node.hasSaid("newest backup is under a") {
            // Most users do as the warning says. The others have a machine that has gone back in time.
            if random.number(0...3) > 0 {
                try restore(node.file.backups.all.first, on: node)
            } else {
                leftInBackups.formUnion(held)
            }
            if try facts(of: node).keyID != node.last?.keyID { forgetAll(on: node) }
        }
        if !hadBackup { forgetAll(on: node) }

        // A machine that has gone back in time may have gone back to a folder that it had left.
        guard let folder = node.ownSyncPath?.folder, folder != node.folder else { return }
        expect(6, node.hasSaid("newest backup is under a") || !hadBackup, "an old vault file changed the folder")
        node.forgottenFolders.formUnion(node.folders.drop { $0 != folder }.filter { $0 != folder })
        node.folders.append(folder)
    }

    /// The secrets in any machine's vault, or in this machine's backups or sync folder.
    private func secretsWithinReach(of node: Node) throws -> Set<String> {
        let paths = nodes.map(\.file.path) + node.backupPaths + node.paths(in: node.folder)
        return Set(try paths.compactMap(observer.facts).flatMap(\.secrets))
    }

    private func forgetAll(on node: Node) {
        forgetDecisions(of: node)
        highestSpent = [:]
        notes = [:]
        node.last = nil
    }

    private func forgetDecisions(of node: Node) {
        doubtfulPurges.formUnion(purged)
        doubtfulPapers.formUnion(observer.papers.indices)
        node.madePapers = []
    }

    /// With an old copy and its changed passphrase, the thief makes a recovery key, purges one account, adds another, and syncs.
    private func steal(from victim: Node) throws {
        let stale = replaced[try facts(of: victim).passphrase] ?? []
        let copies = try victim.oldVaults.map { try SealedVault(bytes: $0) }.filter {
            observer.key(withID: $0.kdf.id).map { stale.contains($0.passphrase) } == true
        }
        guard let copy = copies.randomElement(using: &random),
            let (key, passphrase) = observer.key(withID: copy.kdf.id)
        else { return }

        var state = try copy.open(with: key)
        var editor = VaultEditor(state.vault, at: victim.clock.sinceEpoch)
        let doomed = editor.contents.entries.prefix(1)
        for entry in doomed { editor.purge(entry.id) }

        let secret = BinaryText.base32.text(random.bytes(10))
        _ = try editor.add([Account(uri: uri("thief", key: secret))])
        let paper = observer.newPaper()
        state.vault = editor.vault
        state.vault.keep(paper.key, made: victim.clock.now)
        thefts.append(
            Theft(passphrase: passphrase, paper: paper.index, purged: Set(doomed.map(\.secret)), added: secret))

        let bytes = try SealedVault(sealing: state.shared).bytes
        for node in nodes { try deliver(bytes, named: "thief\(thefts.count).checkem", to: node) }
        try victim.run(observer)
    }
}
