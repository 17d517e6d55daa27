import Accounts
import Support

@testable import TestKit
@testable import Vault

/// What a whole file holds, and what opens it.
struct Facts {
    let revision: String
    let isFormat1: Bool
    let keyID: String
    let passphrase: String
    let heldKeyIDs: [String]
    let order: KeyOrder
    let header: FileHeader
    /// Indices into `Observer.papers`.
    let papers: Set<Int>
    let retiredPapers: Set<Int>
    /// The counter of each secret that it holds, removed accounts included.
    let counters: [String: Int]
    let purged: Set<String>
    /// The accounts that are removed or purged.
    let goneIDs: Set<String>
    let contents: Contents
    /// Whether a passphrase's key stands where a recovery key could read it.
    let exposesKey: Bool

    var secrets: Set<String> { Set(counters.keys) }
}

/// Knows every passphrase and recovery key that the story has had, and so can look into any file.
final class Observer {
    private(set) var papers: [RecoveryKey] = []
    private(set) var passphrases: [String] = []
    private var pairs: [Sodium.KeyPair] = []
    private var keys: [String: (key: VaultKey, passphrase: String)] = [:]
    private var secretsByID: [String: String] = [:]
    private var known: [String: Facts] = [:]
    /// From a key to those that any file under it has ever held.
    private var leadsTo: [String: Set<String>] = [:]

    func newKey(_ passphrase: String) throws -> VaultKey {
        let key = try VaultKey.cheap(passphrase)
        keys[key.id] = (key, passphrase)
        if !passphrases.contains(passphrase) { passphrases.append(passphrase) }
        return key
    }

    func newPaper() -> (index: Int, key: RecoveryKey) {
        let paper = RecoveryKey()
        papers.append(paper)
        pairs.append(paper.pair)
        return (papers.count - 1, paper)
    }

    func key(withID id: String) -> (key: VaultKey, passphrase: String)? { keys[id] }

    func hasSeen(_ revision: String) -> Bool { known[revision] != nil }

    /// The keys that a thief gets from a passphrase and a copy of every file that there has ever been.
    func keyIDs(reachableFrom passphrase: String) -> Set<String> {
        var reached = Set(keys.filter { $0.value.passphrase == passphrase }.keys)
        while true {
            let more = reached.union(reached.flatMap { leadsTo[$0] ?? [] })
            if more == reached { return reached }
            reached = more
        }
    }

    /// Nil for a file that is absent or not whole.
    func facts(at path: String) throws -> Facts? {
        guard let sealed = try? FileSystem().readSealed(path), let (key, passphrase) = keys[sealed.kdf.id] else {
            return nil
        }
        if let facts = known[sealed.revision] { return facts }

        let state = try sealed.open(with: key)
        let contents = state.contents
        var counters: [String: Int] = [:]
        for entry in contents.entries + contents.removed {
            secretsByID[entry.id] = entry.secret
            counters[entry.secret] = max(entry.generator.counter ?? 0, counters[entry.secret] ?? 0)
        }

        let slots = sealed.parts?.recoverySlots ?? []
        let opening = pairs.indices.filter { index in slots.contains { $0.dataKey(with: pairs[index]) != nil } }
        let retired = pairs.indices.filter {
            state.vault.recoveryKeys.retired[BinaryText.hex.text(pairs[$0].publicKey)] != nil
        }
        let local = state.vault.local.json.text

        let facts = Facts(
            revision: sealed.revision, isFormat1: sealed.isFormat1, keyID: key.id, passphrase: passphrase,
            heldKeyIDs: state.ring.order.presentIDs + state.ring.formerKeys.keys, order: state.ring.order,
            header: sealed.header, papers: Set(opening), retiredPapers: Set(retired), counters: counters,
            purged: Set(state.vault.records.filter(\.value.isPurged).keys.compactMap { secretsByID[$0] }),
            goneIDs: Set(state.vault.records.filter(\.value.isRemoved).keys), contents: contents,
            exposesKey: local.contains(text: "\"secret\""))
        leadsTo[key.id, default: []].formUnion(facts.heldKeyIDs)
        known[sealed.revision] = facts
        return facts
    }
}

extension Entry {
    var secret: String { BinaryText.base32.text(generator.secret) }
    var names: [String] { [label.text] + [account.alias].compactMap { $0 } }
}

extension Facts {
    /// The note and the earlier texts of the accounts that have the secret.
    func notes(of secret: String) -> Set<String> {
        let entries = (contents.entries + contents.removed).filter { $0.secret == secret }
        return Set(entries.flatMap { [$0.account.note] + contents.earlierNotes(of: $0).map(\.text) }).subtracting([""])
    }
}
