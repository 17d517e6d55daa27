import Accounts
import Game
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// One copy of a vault, with its own idea of the time.
private struct Copy {
    var vault = Vault()
    var milliseconds: Int

    init(_ name: String, milliseconds: Int = 0) {
        self.milliseconds = milliseconds
        vault.local.copy = name
    }

    var entries: [Entry] { Contents(vault).entries }
    var labels: [String] { entries.map(\.label.text) }

    /// The first account's note, and then its earlier texts.
    var notes: [String] { [entries[0].account.note] + Contents(vault).earlierNotes(of: entries[0]).map(\.text) }

    mutating func edit(_ change: (inout VaultEditor) throws -> Void) rethrows {
        // An earlier stamp would be taken for that of a phone's backup.
        var editor = VaultEditor(vault, at: .milliseconds(SnapshotMerge.stampLimit + milliseconds))
        try change(&editor)
        vault = editor.vault
    }

    mutating func change(_ id: String, _ body: (inout Account) -> Void) throws {
        try edit { editor in
            var account = try editor.account(id)
            body(&account)
            try editor.change([id]) { _ in account }
        }
    }

    mutating func add(_ text: String) throws { try edit { _ = try $0.add([Account(uri: text)]) } }

    mutating func merge(_ other: Copy, trust: Vault.Trust = .full) { vault.merge(other.vault.shared, trust: trust) }
}

struct MergeTests {
    private func twoCopies() throws -> (Copy, Copy, id: String) {
        var first = Copy("a", milliseconds: 1000)
        var second = Copy("b", milliseconds: 1000)
        try first.add(uri("Fern:ada", type: "hotp"))
        second.merge(first)
        return (first, second, first.entries[0].id)
    }

    private func exchange(_ first: inout Copy, _ second: inout Copy) {
        let earlier = first
        first.merge(second)
        second.merge(earlier)
        #expect(first.vault.shared == second.vault.shared)
    }

    @Test func theLaterEditWinsAndOneThatFollowsItWinsWhateverTheClock() throws {
        var (first, second, id) = try twoCopies()
        first.milliseconds = 9_000_000
        second.milliseconds = 5000
        try first.edit { try $0.rename(id, to: Label(parsing: "later")) }
        try second.edit { try $0.rename(id, to: Label(parsing: "earlier")) }
        exchange(&first, &second)
        #expect(second.labels == ["later"])
        try second.edit { try $0.rename(id, to: Label(parsing: "afterwards")) }
        exchange(&first, &second)
        #expect(first.labels == ["afterwards"])
    }

    @Test func oneEditUnderAWrongClockDoesNotSpoilTheOrderOfLaterOnes() throws {
        var (first, second, id) = try twoCopies()
        first.milliseconds = 1 << 40
        try first.edit { try $0.set(.bell, to: true) }
        exchange(&first, &second)

        first.milliseconds = 5000
        try first.edit { try $0.set(.grace, to: .zero) }
        try first.edit { try $0.rename(id, to: Label(parsing: "earlier")) }
        second.milliseconds = 6000
        try second.edit { try $0.rename(id, to: Label(parsing: "later")) }
        exchange(&first, &second)
        #expect(first.labels == ["later"])
    }

    @Test(arguments: [false, true])
    func anEditBeatsAConcurrentRemoval(purges: Bool) throws {
        var (first, second, id) = try twoCopies()
        first.milliseconds = 9_000_000
        first.edit { purges ? $0.purge(id) : $0.remove(id) }
        try second.edit { _ = try $0.takeCounter(of: id) }
        exchange(&first, &second)
        #expect(first.entries.map(\.generator.counter) == [1])
    }

    @Test func aPurgeReachesTheOtherCopyUnlessItsKeyIsRetired() throws {
        var (first, second, id) = try twoCopies()
        first.edit { $0.purge(id) }
        var wary = second
        wary.merge(first, trust: .limited)
        #expect(Contents(wary.vault).removed.map(\.id) == [id])
        exchange(&first, &second)
        #expect(!second.vault.json.text.contains(text: Samples.key))
    }

    @Test(arguments: [false, true])
    func aPurgeUnderARetiredKeyLeavesNothingUnusable(wasPurgedHere: Bool) throws {
        var (first, second, id) = try twoCopies()
        if wasPurgedHere { first.edit { $0.purge(id) } } else { first = Copy("a") }
        try second.edit { try $0.rename(id, to: Label(parsing: "edited")) }
        second.edit { $0.purge(id) }

        first.merge(second, trust: .limited)
        let contents = Contents(first.vault)
        #expect(contents.setAsideCount == 0)
        #expect(contents.entries.isEmpty)
        #expect(contents.removed.isEmpty)
    }

    @Test func noCopyCanReplaceASecret() throws {
        var (first, second, id) = try twoCopies()
        let generator = first.entries[0].generator
        second.vault.records[id]?.origin = Origin(generator: try Account(uri: uri("x", key: "ZZZZZZZZ")).generator)

        first.merge(second)
        #expect(first.entries.map(\.generator) == [generator])
    }

    @Test func twinsCollapseAndNamesakesAreNumbered() throws {
        var first = Copy("a")
        var second = Copy("b")
        try first.add(uri("Fern:ada"))
        try first.add(uri("Old name", type: "hotp", "&counter=9"))
        let renamed = first.entries[1].id
        try first.edit { try $0.rename(renamed, to: Label(parsing: "Moss:bo")) }
        for text in [uri("FERN:ada"), uri("Moss:bo", type: "hotp"), uri("Fern:ada", key: "MFRGG")] {
            try second.add(text)
        }
        exchange(&first, &second)
        #expect(first.labels.map(\.folded).sorted() == ["fern:ada", "fern:ada (2)", "moss:bo"])
        #expect(first.entries.compactMap(\.generator.counter) == [9])
    }

    @Test(arguments: 0..<40)
    func threeCopiesConvergeAndLoseNothing(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var copies = ["a", "b", "c"].map { Copy($0) }
        let keys = (0..<8).map { _ in BinaryText.base32.text(random.bytes(10)) }
        var added = Set<String>()
        var removed = Set<String>()
        var purged = Set<String>()
        var spent = [String: Int]()
        var findCount = 0
        for step in 0..<60 {
            let index = random.number(0...2)
            copies[index].milliseconds = random.pick([0, 1000, 1000 + step, 1 << 50])
            let before = copies[index].vault.records
            let entry = copies[index].entries.randomElement(using: &random)
            let secret = entry.map { BinaryText.base32.text($0.generator.secret) } ?? ""
            switch (random.number(0...9), entry) {
            case (0, let entry?):
                try copies[index].edit { try $0.rename(entry.id, to: Label(parsing: "name\(random.number(0...3))")) }
            case (1, let entry?): try copies[index].edit { try $0.move(entry.id, to: random.number(0...4)) }
            case (2, let entry?):
                let purges = random.number(0...2) == 0
                copies[index].edit { purges ? $0.purge(entry.id) : $0.remove(entry.id) }
                removed.insert(secret)
                if purges { purged.insert(secret) }
            case (3, let entry?) where entry.generator.counter != nil:
                try copies[index].edit {
                    spent[entry.id] = max(spent[entry.id] ?? -1, try $0.takeCounter(of: entry.id))
                }
            case (4, let entry?):
                copies[index].edit {
                    $0.collect([
                        Find(
                            entry: entry,
                            code: TimedCode(
                                text: "777777", span: Range(from: Moment(unixSeconds: step), lasting: .seconds(1))),
                            pattern: "sexts")
                    ])
                }
                findCount += 1
            case (5, _): try copies[index].edit { try $0.set(.grace, to: .seconds(step)) }
            case (6...7, _): copies[index].merge(copies[random.number(0...2)])
            default:
                let number = random.number(0...7)
                try copies[index].add(
                    uri("name\(random.number(0...3))", key: keys[number], type: number % 2 == 0 ? "hotp" : "totp"))
                added.insert(keys[number])
            }
            #expect(before.allSatisfy { (copies[index].vault.records[$0]?.counter.next ?? -1) >= $1.counter.next })
        }

        for _ in 0..<3 {
            for pair in (0..<9).shuffled(using: &random) { copies[pair / 3].merge(copies[pair % 3]) }
        }
        #expect(copies.allSatisfy { $0.vault.shared == copies[0].vault.shared })
        let contents = Contents(copies[0].vault)
        let secrets = { (entries: [Entry]) in Set(entries.map { BinaryText.base32.text($0.generator.secret) }) }
        #expect(secrets(contents.entries).isSuperset(of: added.subtracting(removed)))
        #expect(secrets(contents.entries + contents.removed).isSuperset(of: added.subtracting(purged)))
        #expect(spent.allSatisfy { (copies[0].vault.records[$0]?.counter.next ?? -1) > $1 })
        #expect(contents.finds.count == findCount)
        #expect(contents.setAsideCount == 0)
        #expect(Set(copies[0].labels.map(\.folded)).count == copies[0].labels.count)
    }

    @Test func movingAgainAndAgainNeverRunsOutOfRoom() throws {
        var copy = Copy("a")
        for name in ["a", "b", "c", "d"] { try copy.add(uri(name)) }
        var order = copy.labels
        for _ in 0..<80 {
            let id = copy.entries[3].id
            try copy.edit { try $0.move(id, to: 1) }
            order.insert(order.removeLast(), at: 1)
            #expect(copy.labels == order)
        }
    }

    @Test func movingANamesakeDoesNotSwapTheLabels() throws {
        var first = Copy("a")
        var second = Copy("b")
        try first.add(uri("Fern"))
        try second.add(uri("Fern", key: "MFRGG"))
        first.merge(second)
        let before = first.entries
        try first.edit { try $0.move(before[1].id, to: 0) }
        #expect(first.entries == before.reversed())
    }

    @Test(arguments: [1000, 2000])
    func notesSetApartAreBothKept(secondClock: Int) throws {
        var (first, second, id) = try twoCopies()
        second.milliseconds = secondClock
        try first.edit { try $0.setNote(of: id, to: "one") }
        try second.edit { try $0.setNote(of: id, to: "two") }
        exchange(&first, &second)
        #expect(first.notes == ["two", "one"])

        first.milliseconds = 3000
        try first.edit { try $0.setNote(of: id, to: "three") }
        exchange(&first, &second)
        #expect(second.notes == ["three", "two", "one"])
    }

    @Test func aNoteThatRelease110ReplacesIsKeptHere() throws {
        var (first, second, id) = try twoCopies()
        try first.edit { try $0.setNote(of: id, to: "one") }
        exchange(&first, &second)
        second.edit { $0.edit(id, setting: Fields.note, to: "two") }
        first.merge(second)
        #expect(first.notes == ["two", "one"])
    }

    @Test func aPurgeOfNotesSparesATextThatItHadNotSeen() throws {
        var (first, second, id) = try twoCopies()
        try first.edit { try $0.setNote(of: id, to: "seen") }
        exchange(&first, &second)
        second.milliseconds = 2000
        try second.edit { try $0.setNote(of: id, to: "unseen") }
        first.milliseconds = 3000
        try first.edit { try $0.purgeNotes(of: id) }

        var wary = second
        wary.merge(first, trust: .limited)
        #expect(wary.notes == ["", "unseen", "seen"])
        exchange(&first, &second)
        #expect(second.notes == ["", "unseen"])
    }

    @Test(arguments: [false, true])
    func aSiteThatWasSetUpAgainKeepsItsLabelAndAlias(purges: Bool) throws {
        var (first, second, old) = try twoCopies()
        try first.change(old) { $0.alias = "f" }
        exchange(&first, &second)

        first.edit { purges ? $0.purge(old) : $0.remove(old) }
        try first.add(uri("Fern:ada", key: "MFRGG"))
        let new = first.entries[0].id
        try first.change(new) { $0.alias = "f" }
        try second.change(old) { $0.groups = ["Money"] }
        exchange(&first, &second)

        #expect(first.entries.map(\.id) == [old, new])
        #expect(first.labels == ["Fern:ada (2)", "Fern:ada"])
        #expect(first.entries.map(\.account.alias) == ["f (2)", "f"])
    }

    @Test func aRestoredAccountBeatsOneThatWasOnlyEditedMeanwhile() throws {
        var (first, second, old) = try twoCopies()
        first.edit { $0.remove(old) }
        try first.add(uri("Fern:ada", key: "MFRGG"))
        let new = first.entries[0].id
        exchange(&first, &second)

        first.edit { $0.remove(new) }
        try first.edit { try $0.restore(old) }
        try second.change(new) { $0.groups = ["Money"] }
        exchange(&first, &second)
        #expect(first.entries.first { $0.label.text == "Fern:ada" }?.id == old)
    }

    @Test(arguments: [false, true])
    func twinsBecomeOneThatHasAllThatWasTyped(typedOnRenamed: Bool) throws {
        var first = Copy("a")
        var second = Copy("b")
        try first.add(uri("Old name"))
        let renamed = first.entries[0].id
        try first.edit { try $0.rename(renamed, to: Label(parsing: "Moss:bo")) }
        try second.add(uri("Moss:bo"))
        if !typedOnRenamed { swap(&first, &second) }

        let id = first.entries[0].id
        try first.edit { try $0.setNote(of: id, to: "rescue") }
        try first.change(id) { $0.alias = "m" }
        try first.change(id) { $0.groups = ["Work"] }
        try second.change(second.entries[0].id) { $0.groups = ["Home"] }
        exchange(&first, &second)

        #expect(first.labels == ["Moss:bo"])
        #expect(first.notes == ["rescue"])
        #expect(first.entries[0].account.alias == "m")
        #expect(first.entries[0].account.groups.sorted() == ["Home", "Work"])
    }

    @Test func aLabelAndAnAliasNeverClash() throws {
        var (first, second, id) = try twoCopies()
        try first.change(id) { $0.alias = "aws" }
        try second.add(uri("AWS", key: "MFRGG"))
        exchange(&first, &second)
        #expect(first.labels == ["Fern:ada", "AWS (2)"])

        try first.add(uri("aws", key: "MFRGGZDF"))
        try first.change(id) { $0.alias = nil }
        #expect(first.labels == ["Fern:ada", "AWS (2)", "aws (3)"])
    }

    @Test func aPurgeOfNotesSparesAnUnseenTextWhenBothClocksAreBehind() throws {
        var (first, second, id) = try twoCopies()
        first.milliseconds = 9_000_000
        try first.edit { try $0.setNote(of: id, to: "seen") }
        exchange(&first, &second)

        first.milliseconds = 1000
        try first.edit { try $0.setNote(of: id, to: "purged") }
        try first.edit { try $0.purgeNotes(of: id) }
        try second.edit { try $0.setNote(of: id, to: "unseen") }
        exchange(&first, &second)
        #expect(first.notes.filter { !$0.isEmpty } == ["unseen"])
    }
}
