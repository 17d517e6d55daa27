import AccountText
import Basics
import LockedMemory
import OneTimeCodes
import Support
import Testing

@testable import TestKit
@testable import VaultStore

/// Random stories of a phone, and two synced machines that each read its backups at their own pace.
struct FollowingModelTests {
    /// The last seed once ended with no account under the phone's label.
    static let seeds = Array(0..<40) + [496]

    @Test(arguments: seeds)
    func theMachinesEndWithOneOfEachAndTheUsersEdits(seed: Int) throws {
        var story = Story(seed: seed)
        for _ in 0..<60 { try story.step() }
        try story.settle()
        story.checkEnd()
    }
}

private struct Story {
    /// What the user last set on either machine, which no backup may change.
    struct Edits {
        var label: Label?
        var note: String?
        var isRemoved = false
        /// Using an HOTP code is an edit too, and an edit beats a removal that it has not seen.
        var isEdited = false
    }

    private var random: SeededRandom
    private var seconds = 1_800_000_000
    private var phone: [Account] = []
    private var backups: [(time: Int, accounts: [Account])] = []
    private var machines = [Vault(), Vault()]
    private var lastRead = [0, 0]
    private var edits: [String: Edits] = [:]
    private var keysRead: Set<String> = []
    private var leastCounters: [String: Int] = [:]

    init(seed: Int) {
        random = SeededRandom(seed: seed)
        machines[0].local.copy = "a"
        machines[1].local.copy = "b"
    }

    mutating func step() throws {
        seconds += 10
        let machine = random.number(0...1)

        switch random.number(0...9) {
        case 0...3:
            try changePhone()
            backups.append((seconds, phone))
        case 4...6 where !backups.isEmpty: try read(random.number(lastRead[machine]...backups.count - 1), on: machine)
        case 7...8: try editAsUser(on: machine)
        default: machines[machine].merge(machines[1 - machine].shared, trust: .full)
        }
    }

    /// A label that two machines have numbered differently is put right by the backup after.
    mutating func settle() throws {
        for _ in 1...2 {
            seconds += 10
            backups.append((seconds, phone))
            for machine in 0...1 { try read(backups.count - 1, on: machine) }
            for machine in [0, 1, 0] { machines[machine].merge(machines[1 - machine].shared, trust: .full) }
        }
    }

    func checkEnd() {
        #expect(machines[0].shared == machines[1].shared)
        let entries = Contents(machines[0]).entries
        #expect(Set(entries.map(\.account.keyName)).count == entries.count)

        let accounts = Self.accounts(in: machines[0])
        for key in keysRead {
            let edit = edits[key] ?? Edits()
            if !edit.isRemoved || !edit.isEdited { #expect((accounts[key] == nil) == edit.isRemoved) }
            guard let here = accounts[key], !edit.isRemoved else { continue }

            let there = phone.first { $0.keyName == key }
            #expect(here.generator.counter ?? 0 >= leastCounters[key] ?? 0)
            if let label = edit.label ?? there?.label { #expect(here.label == label) }
            if let note = edit.note ?? there?.note { #expect(here.note == note) }
            if let there { #expect(here.groups == there.groups) }
        }
    }

    private mutating func changePhone() throws {
        guard let index = phone.indices.randomElement(using: &random) else { return try phone.append(newAccount()) }

        switch random.number(0...7) {
        case 0: phone[index].label = Label(parsing: "Phone\(seconds):ada")
        case 1: phone[index].note = random.pick(["", "phone \(seconds)"])
        case 2: phone[index].groups = random.pick([[], ["Work"], ["Home"]])
        case 3: phone.remove(at: index)
        case 4:
            // The site is set up again, under its old label.
            let label = phone[index].label
            phone[index] = try newAccount()
            phone[index].label = label
        case 5:
            guard let counter = phone[index].generator.counter else { return }
            phone[index].generator = try Account(
                uri: uri("any", key: phone[index].keyName, type: "hotp", "&counter=\(counter + 1)")
            ).generator
        default: try phone.append(newAccount())
        }
    }

    private mutating func newAccount() throws -> Account {
        let key = BinaryText.base32.text(random.bytes(20))
        return try Account(uri: uri("Site\(seconds):ada", key: key, type: random.pick(["totp", "hotp"])))
    }

    private mutating func read(_ index: Int, on machine: Int) throws {
        let backup = backups[index]
        let before = Self.accounts(in: machines[machine])
        var path = FollowedPath(path: "/phone")
        path.lastRead = ReadBackup(name: "backup", time: Moment(unixSeconds: backup.time), fingerprint: "\(index)")

        try change(machine) { _ = try $0.follow(path, takingIn: backup.accounts) }

        // Reading it again may only give a numbered account the label that has just come free.
        var again = VaultEditor(machines[machine], at: .seconds(seconds))
        for change in try again.follow(path, takingIn: backup.accounts).changes {
            switch change {
            case .renamed, .gaveUpLabel: break
            default: Issue.record("a second reading did \(change)")
            }
        }

        let after = Self.accounts(in: machines[machine])
        for (key, account) in before {
            #expect(after[key].map { $0.generator.counter ?? 0 } ?? -1 >= account.generator.counter ?? 0)
        }

        lastRead[machine] = index
        for account in backup.accounts {
            keysRead.insert(account.keyName)
            leastCounters[account.keyName] = max(leastCounters[account.keyName] ?? 0, account.generator.counter ?? 0)
        }
    }

    private mutating func editAsUser(on machine: Int) throws {
        guard let entry = Contents(machines[machine]).entries.randomElement(using: &random) else { return }
        let key = entry.account.keyName
        var edit = edits[key] ?? Edits()
        let action = random.number(0...4)
        let text = "Mine\(seconds)"

        switch action {
        case 0: try change(machine) { edit.label = try $0.rename(entry.id, to: Label(parsing: text)) }
        case 1:
            try change(machine) { try $0.setNote(of: entry.id, to: text) }
            edit.note = text
        case 2:
            guard entry.generator.counter != nil else { return }
            var used = 0
            try change(machine) { used = try $0.takeCounter(of: entry.id) }
            leastCounters[key] = max(leastCounters[key] ?? 0, used + 1)
        case 3: try change(machine) { $0.remove(entry.id) }
        default: try change(machine) { $0.purge(entry.id) }
        }

        if action >= 3 { edit.isRemoved = true } else { edit.isEdited = true }
        edits[key] = edit
    }

    private mutating func change(_ machine: Int, _ body: (inout VaultEditor) throws -> Void) throws {
        var editor = VaultEditor(machines[machine], at: .seconds(seconds))
        try body(&editor)
        machines[machine] = editor.vault
    }

    private static func accounts(in vault: Vault) -> [String: Account] {
        Dictionary(Contents(vault).entries.map { ($0.account.keyName, $0.account) }) { first, _ in first }
    }
}

extension Account {
    fileprivate var keyName: String { BinaryText.base32.text(generator.secret) }
}
