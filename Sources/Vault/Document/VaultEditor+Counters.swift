/// HOTP counters. A key never repeats a code, whatever labels it has had, unless the user sets its counter back.
extension VaultEditor {
    /// Spends an HOTP counter, and returns it.
    package mutating func takeCounter(of id: String) throws -> Int {
        _ = try liveRecord(id)
        let counter = latestCounter(sharingKeyWith: id)
        guard counter.next < Int.max - 1 else { throw AccountError.unsupportedCounter }

        for twin in sharingKey(with: id) {
            advanceCounter(of: twin, to: Counter(next: counter.next + 1, setAt: counter.setAt))
        }
        edit(id)
        return counter.next
    }

    /// Sets the counter of every account that has this key. It is the only way that a counter goes back.
    mutating func setCounter(of id: String, to next: Int) {
        let counter = Counter(next: next, setAt: stamp(after: latestCounter(sharingKeyWith: id).setAt))
        for holder in counterHolders(of: id) { advanceCounter(of: holder, to: counter) }
        edit(id)
    }

    mutating func advanceCounter(of id: String, to counter: Counter) {
        let present = vault.records[id]?.counter ?? Counter()
        if present.merged(with: counter) != present { vault.records[id, default: AccountRecord()].counter = counter }
    }

    func latestCounter(sharingKeyWith id: String, using index: KeyIndex? = nil) -> Counter {
        let counters = counterHolders(of: id, using: index).compactMap { vault.records[$0]?.counter }
        return counters.reduce(Counter()) { $0.merged(with: $1) }
    }

    /// The counter of each HOTP key that the vault has or had, by `AccountRecord.id(ofKey:)`.
    var countersByKey: [String: Counter] {
        let counters = vault.records.filter { $0.value.counter != Counter() }.map { id, record in
            (record.account.map { AccountRecord.id(ofKey: $0.generator) } ?? id, record.counter)
        }
        return Dictionary(counters) { $0.merged(with: $1) }
    }

    /// Saves an account's counter under its key alone, since a purged record is found only by its original label.
    mutating func keepCounterOfKey(in id: String) {
        let counter = latestCounter(sharingKeyWith: id)
        guard counter != Counter(), let generator = vault.records[id]?.account?.generator else { return }

        let remnant = AccountRecord.id(ofKey: generator)
        advanceCounter(of: remnant, to: counter)
        edit(remnant)
        vault.records[remnant]?.purge()
    }

    /// The records, this one included, that make the same codes, or did before one of them was edited.
    func sharingKey(with id: String, using index: KeyIndex? = nil) -> [String] {
        guard let wanted = vault.records[id], let origin = wanted.origin else { return [id] }

        let codes = { (record: AccountRecord) in record.account.map { Origin(generator: $0.generator) } }
        let candidates = index?.candidates(for: origin) ?? Array(vault.records.keys)
        return candidates.filter { candidate in
            guard let record = vault.records[candidate], let other = record.origin, other.hasSameSecret(as: origin)
            else { return false }
            return other.withoutLabel == origin.withoutLabel || codes(record) == codes(wanted)
        }
    }

    private func counterHolders(of id: String, using index: KeyIndex? = nil) -> [String] {
        let remnant = vault.records[id]?.account.map { AccountRecord.id(ofKey: $0.generator) }
        return sharingKey(with: id, using: index) + [remnant].compactMap { $0 }.filter { vault.records[$0] != nil }
    }
}

/// The next HOTP counter. It only goes up, unless the user sets it.
struct Counter: Mergeable, Sendable {
    var next: Int = 0
    /// The stamp of the last time that the user set the counter.
    /// It wins a merge over any higher count from before then.
    var setAt: Int = 0

    func merged(with other: Counter) -> Counter { (setAt, next) < (other.setAt, other.next) ? other : self }
}

/// Finds the records that may have a given key, so that work on many accounts need not search them all for each.
///
/// No edit changes a key, so it holds until an account is added.
struct KeyIndex {
    private let idsByHint: [UInt16?: [String]]

    init(_ records: [String: AccountRecord]) {
        idsByHint = Dictionary(grouping: records.keys) { records[$0]?.origin?.keyHint }
    }

    /// The ids of all the records with the origin's key, and of a few others.
    func candidates(for origin: Origin) -> [String] { idsByHint[origin.keyHint] ?? [] }
}
