import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// Three machines, and a record of what their user and a thief have done, against which the machines are judged.
final class World {
    /// What someone did with a passphrase that had been changed.
    struct Theft {
        let passphrase: String
        let paper: Int
        let purged: Set<String>
        let added: String
        var hasFooledSomeone = false
        /// A machine to which the passphrase was still live took it in, and then ran `passwd` itself.
        var isLaundered = false
    }

    let home: Sandbox
    let observer = Observer()
    var nodes: [Node] = []
    var random: SeededRandom
    var story: [String] = []
    /// Every version of every file that a folder has had, for the folder to deliver late.
    var archive: [(name: String, bytes: [UInt8])] = []

    /// For each passphrase, those that it has replaced.
    var replaced: [String: Set<String>] = [:]
    var added: Set<String> = []
    var edited: Set<String> = []
    var removed: Set<String> = []
    var purged: Set<String> = []
    /// Every text that has been given to each secret's note.
    var notes: [String: Set<String>] = [:]
    var purgedNotes: Set<String> = []
    var highestSpent: [String: Int] = [:]
    var endedPapers: Set<Int> = []
    var thefts: [Theft] = []
    /// Purges and recovery keys whose only record may have been on a machine that has forgotten it.
    var doubtfulPurges: Set<String> = []
    var doubtfulPapers: Set<Int> = []
    /// Secrets that the user put an old vault file over, when no other copy was within that machine's reach.
    var overwritten: Set<String> = []

    /// Secrets that the user was told to restore from a backup, and did not.
    var leftInBackups: Set<String> = []

    init(seed: Int) throws {
        home = try Sandbox()
        random = SeededRandom(seed: seed)
        nodes = try (0..<3).map { try Node(root: home.path + "/\($0)") }

        let key = try observer.newKey("first")
        _ = try nodes[0].file.create(key: key)
        try nodes[0].sync(observer, giving: [], naming: true)
        try add(on: nodes[0])

        for node in nodes.dropFirst() {
            let start = random.number(node === nodes[2] ? 0...4 : 0...2)
            story.append("start \(start)")
            try begin(node, as: start, folderKey: key)
        }
        for node in nodes { try check(node) }
    }

    var honestPassphrases: [String] { observer.passphrases.reversed() }

    func facts(of node: Node) throws -> Facts { try #require(try observer.facts(at: node.file.path)) }

    func isImmune(_ facts: Facts, to theft: Theft) -> Bool {
        replaced[facts.passphrase]?.contains(theft.passphrase) == true && !theft.isLaundered
    }

    func newAccount(labelled label: String) throws -> Account {
        let secret = BinaryText.base32.text(random.bytes(10))
        added.insert(secret)
        return try Account(uri: uri(label, key: secret, type: random.pick(["totp", "hotp"])))
    }

    func add(on node: Node) throws {
        let account = try newAccount(labelled: "a\(added.count)")

        guard let (vault, key) = node.format1 else {
            return try node.run(observer) { _ = try $0.update { try $0.add([account]) } }
        }

        var editor = VaultEditor(vault, at: node.clock.sinceEpoch)
        _ = try editor.add([account])
        node.format1 = (editor.vault, key)
        try writeAsRelease1(node)
    }

    func carry(from source: Node, to target: Node) throws {
        let own = source.format1.map { source.folder + "/" + $0.vault.local.syncFileName } ?? source.ownSyncPath
        guard let own, let bytes = try? home.bytes(own) else { return }
        try deliver(bytes, named: own.fileName, to: target)
    }

    func deliver(_ bytes: [UInt8], named name: String, to node: Node) throws {
        guard FileSystem().status(node.folder) != nil else { return }
        try home.write(node.folder + "/" + name, bytes: bytes)
    }

    /// From the folder, as a vault made apart under the same or another passphrase, or on checkem 1.0.0.
    private func begin(_ node: Node, as start: Int, folderKey: VaultKey) throws {
        switch start {
        case 0:
            try carry(from: nodes[0], to: node)
            _ = try node.file.create(from: node.syncFolder.read(), passphrase: SecretBytes("first".utf8))
            try node.sync(observer, giving: [], naming: true)
        case 1, 2:
            _ = try node.file.create(key: observer.newKey(start == 1 ? "first" : "apart on " + node.root.fileName))
            if random.number(0...1) == 0 { try carry(from: nodes[0], to: node) }
            try node.sync(observer, giving: ["first"], naming: true)
        default:
            var vault = Vault()
            vault.local.settle(at: node.file.home, spareName: VaultFile.newCopyName())
            node.format1 = (vault, start == 3 ? folderKey : try observer.newKey("first"))
            try add(on: node)
        }
    }

    private func writeAsRelease1(_ node: Node) throws {
        guard let (vault, key) = node.format1 else { return }

        let local: [String: JSON] = [
            "copy": .string(vault.local.copy), "home": JSON(vault.local.home),
            "sync": ["folder": .string(node.folder), "key": .null, "peers": ["other.checkem": key.json]],
        ]
        try home.write(node.file.path, bytes: Format1.file(vault, key: key, local: local))
        try home.write(node.folder + "/" + vault.local.syncFileName, bytes: Format1.file(vault, key: key))
    }
}
