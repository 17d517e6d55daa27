/// The rule for what a followed snapshot adds to the vault and changes in it. It reads no clock and touches no file.
///
/// Its changes are stamped with the snapshot's time in seconds, where a user's are stamped in milliseconds. So on every
/// machine and in any order of syncing, a user's edit beats any snapshot, and a later snapshot beats an earlier one.
struct SnapshotMerge {
    /// The limit below which a stamp is a snapshot's. As milliseconds it is in 1973, and as seconds in 5138.
    static let stampLimit: Int = 100_000_000_000

    /// The time that a snapshot's or a user's stamp stands for, in seconds since 1970.
    static func seconds(of stamp: Int) -> Int { stamp < stampLimit ? stamp : stamp / 1000 }

    private(set) var editor: VaultEditor
    private(set) var report: FollowingReport = FollowingReport()
    private(set) var seen: [String: SeenAccount]
    /// The records that an earlier snapshot had, and this one lacks.
    private(set) var goneIDs: [String] = []
    /// The records that this snapshot has, and the one before lacked.
    private(set) var arrivals: Set<String> = []
    /// The present accounts among `goneIDs`.
    private var gone: [Entry] = []
    private let oldKeyOwners: [String: Label]
    private let oldIDs: Set<String>
    private let stamp: Int
    /// The labels to be given out, in the snapshot's order.
    private var wantedLabels: [(id: String, label: Label, isNew: Bool)] = []
    /// The folded labels from before this snapshot: of the accounts that it has dropped, and (`takenLabels`) of all.
    private var freedLabels: Set<String> = []
    private var takenLabels: Set<String> = []
    private var lastPosition: Int

    init(_ snapshot: [Account], stamp: Int, after earlier: FollowedPath?, into editor: VaultEditor) {
        self.editor = editor
        seen = earlier?.seen ?? [:]
        oldKeyOwners = editor.contents.oldKeyOwners
        oldIDs = Set(editor.shown.lineages.flatMap(\.oldIDs))
        self.stamp = stamp
        lastPosition = editor.lastPosition
        self.editor.pinNames()

        let before = self.editor.contents.entries
        let pairing = SnapshotPairing(snapshot, with: self.editor.vault, seen: seen)
        let keys = Set(pairing.pairs.map { $0.hashes[.key] })
        goneIDs = seen.filter { !keys.contains($0.value[.key]) }.keys.sorted()
        let goneSet = Set(goneIDs)
        gone = before.filter { goneSet.contains($0.id) }
        arrivals = Set(pairing.pairs.compactMap(\.id)).subtracting(earlier?.presentIDs ?? [])
        report.repeats = pairing.repeats

        freedLabels = Set(gone.map(\.label.text.folded))
        takenLabels = Set(before.map(\.label.text.folded))
        for pair in pairing.pairs {
            if let id = pair.id { update(id, from: pair) } else { add(pair) }
        }
        giveOutLabels(among: before)
    }

    private mutating func add(_ pair: SnapshotPairing.Pair) {
        let account = pair.there
        let id = AccountRecord.id(ofFollowedKey: account.generator)
        let formerIDs = [
            id, AccountRecord.id(of: account), AccountRecord.id(ofKey: account.generator),
            AccountRecord.id(ofPurgedKey: account.generator),
        ]
        guard !formerIDs.contains(where: { editor.vault.records[$0]?.isRemoved == true }) else {
            return report.skippedAsRemoved.append(account.label)
        }

        var record = editor.vault.records[id] ?? AccountRecord()
        record.origin = Origin(generator: account.generator.withUsualParameters, label: account.label)
        record.edits = record.edits.merged(with: AccountRecord.editsOfFollowing)
        record.counter.next = max(record.counter.next, account.generator.counter ?? 0)
        editor.vault.records[id] = record

        lastPosition += VaultEditor.positionGap
        set(Fields.position, of: id, to: lastPosition)
        setParameters(of: id, to: account.generator)
        set(Fields.labelInSnapshot, of: id, to: account.label)
        set(Fields.added, of: id, to: editor.now)
        if !account.note.isEmpty { set(Fields.note, of: id, to: account.note) }
        if !account.groups.isEmpty { set(Fields.firstGroups, of: id, to: account.groups) }
        if !account.otherParameters.isEmpty { set(Fields.parameters, of: id, to: account.otherParameters) }
        if account.generator.offset != .zero { set(Fields.offset, of: id, to: account.generator.offset) }

        seen[id] = pair.hashes
        arrivals.insert(id)
        wantedLabels.append((id, account.label, true))
    }

    private mutating func update(_ id: String, from pair: SnapshotPairing.Pair) {
        let there = pair.there
        defer { seen[id] = pair.hashes }
        guard let record = editor.vault.records[id], let here = record.account else {
            return skipAsRemoved(pair, as: id)
        }

        let fields = record.fields
        let parts = Comparison(here: SeenAccount(here), there: pair.hashes, before: seen[id], stamp: stamp)

        // A removed account or an old key follows too in what decides its codes, since it may be restored.
        if parts.follows(.parameters, setAt: fields.stamp(of: Fields.digits)) {
            setParameters(of: id, to: there.generator)
        }
        advanceCounter(of: id, from: pair)
        noteLabelInSnapshot(of: id, from: pair)
        if let owner = oldKeyOwners[Origin(generator: there.generator).keyID],
            fields[Fields.isReplaced] != nil || record.isRemoved
        {
            return report.skippedAsOld.append(owner)
        }
        guard !record.isRemoved else { return skipAsRemoved(pair, as: id) }
        guard !oldIDs.contains(id) else { return }

        report.alreadyPresent.append(here)

        // With no stamp, the label is the one that the account was added under, which may be the user's own.
        if parts.follows(
            .label, setAt: fields.stamp(of: Fields.label), evenIfUnchanged: canTakeBack(there.label, from: here.label))
        {
            wantedLabels.append((id, there.label, false))
        }
        // A key that is new here leaves the account the groups and note that it had under its old one.
        let isNewHere = seen[id] == nil
        if !fields.hasGroupEdits, !isNewHere || !there.groups.isEmpty,
            parts.follows(.groups, setAt: fields.stamp(of: Fields.firstGroups) ?? 0)
        {
            set(Fields.firstGroups, of: id, to: there.groups)
        }
        if !isNewHere || !there.note.isEmpty, parts.follows(.note, setAt: fields.stamp(of: Fields.note) ?? 0) {
            let noteStamp = stamp(after: fields.stamp(of: Fields.note))
            editor.vault.records[id]?.fields.setNote(there.note, stamp: noteStamp)
        }
    }

    private mutating func skipAsRemoved(_ pair: SnapshotPairing.Pair, as id: String) {
        advanceCounter(of: id, from: pair)
        report.skippedAsRemoved.append(pair.there.label)
    }

    /// Records the key's label there, unless another machine has it from a later snapshot.
    private mutating func noteLabelInSnapshot(of id: String, from pair: SnapshotPairing.Pair) {
        guard let fields = editor.vault.records[id]?.fields, fields[Fields.labelInSnapshot] != pair.there.label else {
            return
        }
        let isRenamed = seen[id].map { $0[.label] != pair.hashes[.label] } ?? false
        guard isRenamed || fields.stamp(of: Fields.labelInSnapshot) ?? 0 <= stamp else { return }
        set(Fields.labelInSnapshot, of: id, to: pair.there.label)
    }

    /// Whether an account that had to be numbered can now have the snapshot's label.
    private func canTakeBack(_ wanted: Label, from present: Label) -> Bool {
        let name = wanted.text.folded
        return present.text.folded != name && present.isNumbering(of: wanted)
            && (freedLabels.contains(name) || !takenLabels.contains(name))
    }

    /// Advances the counter to the snapshot's.
    ///
    /// A counter that the user has set back stays until the other app uses a code. Some apps store the counter of the
    /// code that they last showed, so one that has moved there is taken as used.
    private mutating func advanceCounter(of id: String, from pair: SnapshotPairing.Pair) {
        guard let there = pair.there.generator.counter, seen[id]?[.counter] != pair.hashes[.counter] else { return }
        let next = seen[id] == nil ? there : min(there + 1, Generator.counterRange.upperBound)
        guard let present = editor.vault.records[id]?.counter, present.next < next else { return }
        editor.vault.records[id]?.counter.next = next
    }

    private mutating func setParameters(of id: String, to generator: Generator) {
        set(Fields.type, of: id, to: generator.type)
        set(Fields.algorithm, of: id, to: generator.algorithm.rawValue)
        set(Fields.digits, of: id, to: generator.digits)
        if let period = generator.period { set(Fields.period, of: id, to: period.seconds) }
    }

    /// Assigns the labels that the snapshot wants, numbered where they clash.
    ///
    /// Every other account keeps its label, unless the snapshot has dropped its key.
    private mutating func giveOutLabels(among present: [Entry]) {
        let wanted = Set(wantedLabels.map(\.label.text.folded))
        let yielding = gone.filter { wanted.contains($0.label.text.folded) }
        let changing = Set(wantedLabels.map(\.id) + yielding.map(\.id))

        var names = NameSet(of: present.filter { !changing.contains($0.id) }.map(\.account))
        for alias in present.compactMap(\.account.alias) { names.insert(alias) }

        for (id, label, isNew) in wantedLabels {
            let given = names.take(label)
            guard isNew || given != editor.vault.records[id]?.account?.label else { continue }
            if given == label {
                set(Fields.label, of: id, to: given)
            } else {
                // Another machine may know that the label's holder has been dropped.
                editor.vault.records[id]?.fields.setWeakly(Fields.label, to: given)
            }
        }
        for entry in yielding {
            set(Fields.label, of: entry.id, to: names.take(entry.label))
        }
    }

    /// Sets a field without recording an edit, so that it cannot undo a removal on another machine.
    private mutating func set<Value>(_ field: Member<Value>, of id: String, to value: Value) {
        let stamp = stamp(after: editor.vault.records[id]?.fields.stamp(of: field))
        editor.vault.records[id]?.fields.set(field, to: value, stamp: stamp)
    }

    private func stamp(after replaced: Int?) -> Int { max(stamp, VaultEditor.leastStamp(after: replaced)) }
}

/// One account as it is here, as the snapshot has it, and as the snapshot before had it.
private struct Comparison {
    let here: SeenAccount
    let there: SeenAccount
    let before: SeenAccount?
    let stamp: Int

    /// Whether the snapshot has changed that part, and neither the user nor a later snapshot has.
    func follows(_ part: SeenAccount.Part, setAt: Int?, evenIfUnchanged: Bool = false) -> Bool {
        guard here[part] != there[part], evenIfUnchanged || before?[part] != there[part] else { return false }
        if let setAt, setAt < SnapshotMerge.stampLimit, setAt <= stamp { return true }
        return here[part] == before?[part]
    }
}

/// What importing one snapshot did.
package struct FollowingReport: Equatable, Sendable {
    package internal(set) var changes: [Difference.Change] = []
    package internal(set) var added: [Account] = []
    /// The accounts of the snapshot that were here already, as they were.
    package internal(set) var alreadyPresent: [Account] = []
    /// The entries that were skipped, because they have been removed or purged here.
    package internal(set) var skippedAsRemoved: [Label] = []
    /// The accounts of which the snapshot has an old key.
    package internal(set) var skippedAsOld: [Label] = []
    /// Entries that have the same key as another in the snapshot.
    package internal(set) var repeats: [Label] = []
}
