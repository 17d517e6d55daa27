import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// Random stories of a phone, and two machines that each read its backups at their own pace.
struct FollowingModelTests {
    static let seeds = Array(0..<(ThisProcess.environment["MODEL_SEEDS"].flatMap { Int($0) } ?? 40))

    @Test(arguments: seeds)
    func everyNameEndsWithThePhonesPresentKey(seed: Int) throws {
        var story = Story(seed: seed)
        for step in 0..<60 { try story.step(areApart: step < seed % 4 * 15) }
        try story.settle()
        story.checkEnd()
    }
}

private struct Story {
    /// What has happened to one account on the phone and the machines, through all its keys.
    struct Site {
        var keys: [String] = []
        /// What the user last set on either machine, which no backup may change.
        var label: Label?
        var alias: String?
        var note: String?
        var isRemoved = false
        var isPurged = false
        /// Using an HOTP code is an edit too, and an edit beats a removal that it has not seen.
        var isEdited = false
        /// A restored phone has shown a dead key that no machine had seen, which nothing can tell from a new one.
        var hasMisled = false
    }

    private var random: SeededRandom
    private var seconds = 1_800_000_000
    /// Whether the phone's and the machines' clocks are off, so that nobody can tell which of two edits came last.
    private let hasWrongClocks: Bool
    private let clockErrors: [Int]
    private var phone: [Account] = []
    private var backups: [(time: Int, accounts: [Account])] = []
    /// The first backup that the phone can be restored from.
    private var oldestRestorable = 0
    private var wasRestored = false
    private var machines = [Vault(), Vault()]
    private var lastRead = [0, 0]
    private var sites: [Site] = []
    private var keysRead: Set<String> = []
    private var leastCounters: [String: Int] = [:]

    init(seed: Int) {
        random = SeededRandom(seed: seed)
        hasWrongClocks = seed % 3 == 0
        clockErrors = hasWrongClocks ? [random.pick([-90_000, 0, 7200]), random.pick([-3600, 400 * 86400])] : [0, 0]
        machines[0].local.copy = "a"
        machines[1].local.copy = "b"
    }

    mutating func step(areApart: Bool) throws {
        seconds += 10
        let machine = random.number(0...1)
        switch random.number(0...9) {
        case 0...3:
            try changePhone()
            backUp()
        case 4...6 where !backups.isEmpty: try read(random.number(lastRead[machine]...backups.count - 1), on: machine)
        case 7...8: try editAsUser(on: machine)
        default: if !areApart { machines[machine].merge(machines[1 - machine].shared) }
        }
    }

    /// A site refuses the key that a restored phone has for it, so the user sets it up again.
    /// A label that two machines have numbered differently is put right by the backup after.
    mutating func settle() throws {
        for index in phone.indices {
            let site = sites[site(of: phone[index])]
            if site.keys.last != phone[index].keyName || site.hasMisled { try setUpAgain(index) }
        }
        // One machine may hear of a last new key from the other, before it reads that backup itself.
        try catchUp()
        for index in phone.indices where site(of: phone[index]).isMultiple(of: 2) && random.pick([true, false]) {
            try setUpAgain(index)
        }
        backUp()
        let first = random.number(0...1)
        try read(backups.count - 1, on: first)
        machines[1 - first].merge(machines[first].shared)

        for _ in 1...2 {
            try catchUp()
            for machine in [0, 1, 0, 1] { machines[machine].merge(machines[1 - machine].shared) }
        }
    }

    func checkEnd() {
        #expect(machines[0].shared == machines[1].shared)
        let accounts = Contents(machines[0]).entries.map(\.account)

        for (index, site) in sites.enumerated() where !keysRead.isDisjoint(with: site.keys) {
            let found = accounts.filter { site.keys.contains($0.keyName) }
            let there = phone.first { self.site(of: $0) == index }
            if site.keys.count == 1, !site.isRemoved || !site.isEdited { #expect(found.isEmpty == site.isRemoved) }
            // Of a purged key no label is kept, and of a deleted one no machine need have seen the last.
            guard !site.isPurged, let there else { continue }

            #expect(found.map(\.keyName) == [there.keyName] || (site.isRemoved && found.isEmpty))
            guard let here = found.first, !site.isRemoved else { continue }
            #expect(Origin(generator: here.generator) == Origin(generator: there.generator))
            #expect(here.generator.counter ?? 0 >= leastCounters[here.keyName] ?? 0)
            #expect((here.alias == nil) == (site.alias == nil))
            if site.label == nil { #expect(here.label == there.label) }
            guard !hasWrongClocks else { continue }

            #expect(here.alias == site.alias)
            if let label = site.label, site.keys.count == 1 { #expect(here.label == label) }
            if let note = site.note { #expect(here.note == note) }
            guard site.keys.count == 1, !wasRestored else { continue }
            #expect(here.note == site.note ?? there.note)
            #expect(here.groups == there.groups)
        }
    }

    private mutating func changePhone() throws {
        guard let index = phone.indices.randomElement(using: &random) else { return try addSite() }
        switch random.number(0...11) {
        case 0: try rename(index)
        case 1: phone[index].note = random.pick(["", "phone \(seconds)"])
        case 2: phone[index].groups = random.pick([[], ["Work"], ["Home"]])
        case 3: phone.remove(at: index)
        case 4...6: if site(of: phone[index]).isMultiple(of: 2) { try setUpAgain(index) }
        case 7:
            let old = phone[index].generator
            let parameters = old.counter.map { "&counter=\($0 + 1)" } ?? "&digits=\(random.number(6...8))"
            phone[index].generator = try Account(uri: uri("any", key: phone[index].keyName, type: old.type, parameters))
                .generator
        case 8:
            guard oldestRestorable < backups.count else { return }
            phone = backups[random.number(oldestRestorable...backups.count - 1)].accounts
            wasRestored = true
            for account in phone
            where !keysRead.contains(account.keyName) && sites[site(of: account)].keys.last != account.keyName {
                sites[site(of: account)].hasMisled = true
            }
        default: try addSite()
        }
    }

    /// A new key is known only by its label, so a site that can get one is renamed while both machines keep up.
    private mutating func rename(_ index: Int) throws {
        let getsNewKeys = site(of: phone[index]).isMultiple(of: 2)
        if getsNewKeys {
            if sites[site(of: phone[index])].keys.last != phone[index].keyName { try setUpAgain(index) }
            try catchUp()
        }
        phone[index].label = Label(parsing: "Phone\(seconds):ada")
        guard getsNewKeys else { return }
        try catchUp()
        oldestRestorable = backups.count
    }

    private mutating func addSite() throws {
        phone.append(try newAccount(Label(parsing: "Site\(seconds):ada")))
        sites.append(Site(keys: [phone[phone.count - 1].keyName]))
    }

    private mutating func setUpAgain(_ index: Int) throws {
        let site = site(of: phone[index])
        phone[index] = try newAccount(phone[index].label)
        sites[site].keys.append(phone[index].keyName)
    }

    private mutating func newAccount(_ label: Label) throws -> Account {
        let key = BinaryText.base32.text(random.bytes(20))
        return try Account(uri: uri(label.text, key: key, type: random.pick(["totp", "hotp"])))
    }

    private func site(of account: Account) -> Int { sites.firstIndex { $0.keys.contains(account.keyName) } ?? -1 }

    private mutating func backUp() {
        seconds += 10
        let error = hasWrongClocks ? random.pick([0, 0, -13 * 3600, 9 * 3600, 400 * 86400, -900 * 86400]) : 0
        backups.append((seconds + error, phone))
    }

    private mutating func catchUp() throws {
        backUp()
        for machine in 0...1 { try read(backups.count - 1, on: machine) }
    }

    private mutating func read(_ index: Int, on machine: Int) throws {
        let backup = backups[index]
        let before = Contents(machines[machine])
        var path = FollowedPath(path: "/phone")
        path.lastRead = ReadSnapshot(name: "backup", time: Moment(unixSeconds: backup.time), fingerprint: "\(index)")
        try change(machine) { _ = try $0.follow(path, takingIn: backup.accounts) }

        // Reading it again may only give a numbered account the label that has just come free.
        var again = VaultEditor(machines[machine], at: .seconds(seconds + clockErrors[machine]))
        for change in try again.follow(path, takingIn: backup.accounts).changes {
            #expect([.renamed, .otherAccount].contains(change.kind), "a second reading did \(change)")
        }

        // No key is lost, and no counter goes back.
        let after = Contents(machines[machine])
        for entry in before.entries + before.removed {
            let kept = (after.entries + after.removed).first { $0.id == entry.id }
            #expect(kept.map { $0.generator.counter ?? 0 } ?? -1 >= entry.generator.counter ?? 0)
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
        var site = sites[site(of: entry.account)]
        let action = random.number(0...7)
        let text = "Mine\(seconds)"

        switch action {
        case 0: try change(machine) { site.label = try $0.rename(entry.id, to: Label(parsing: text)) }
        case 1, 2:
            try change(machine) { try $0.setNote(of: entry.id, to: text) }
            site.note = text
        case 3, 4:
            var aliased = entry.account
            aliased.alias = text
            try change(machine) { try $0.change([entry.id]) { _ in aliased } }
            site.alias = text
        case 5:
            guard entry.generator.counter != nil else { return }
            var used = 0
            try change(machine) { used = try $0.takeCounter(of: entry.id) }
            leastCounters[key] = max(leastCounters[key] ?? 0, used + 1)
        case 6: try change(machine) { $0.remove(entry.id) }
        default:
            try change(machine) { $0.purge(entry.id) }
            site.isPurged = true
        }
        if action >= 6 { site.isRemoved = true } else { site.isEdited = true }
        sites[self.site(of: entry.account)] = site
    }

    private mutating func change(_ machine: Int, _ body: (inout VaultEditor) throws -> Void) throws {
        var editor = VaultEditor(machines[machine], at: .seconds(seconds + clockErrors[machine]))
        try body(&editor)
        machines[machine] = editor.vault
    }
}

extension Account {
    fileprivate var keyName: String { BinaryText.base32.text(generator.secret) }
}
