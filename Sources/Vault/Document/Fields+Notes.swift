/// A text that an account's note used to have.
package struct EarlierNote: Equatable, Sendable {
    /// How many earlier texts an account keeps.
    package static let keptCount: Int = 10

    package let text: String
    /// The stamp of the note's register while it held this text.
    let stamp: Int

    package var written: Moment { Moment(validating: SnapshotMerge.seconds(of: stamp)) ?? .epoch }
}

/// The history of a note. Each earlier text has a register of its own, so release 1.1.0 keeps and merges it unread.
///
/// The register `note.STAMP` has that same stamp, and lists the texts written then: one, but for a tie. A later stamp
/// ends it, with an empty list when it has grown too old and with null when it has been purged.
extension Fields {
    private static let historyPrefix: String = "note."

    /// The note's earlier texts, newest first, with no text twice and without the present one.
    var earlierNotes: [EarlierNote] {
        var seen: Set<String> = [self[Self.note] ?? ""]
        return storedHistory.sorted { ($0.stamp, $0.text) > ($1.stamp, $1.text) }.filter {
            seen.insert($0.text).inserted
        }
    }

    /// The stamps of the texts that have been purged.
    var purgedNoteStamps: Set<Int> { Set(history.filter { $0.value.value == .null }.keys) }

    /// Sets the note. The text that it replaces joins the history, whose oldest is dropped once there are too many.
    mutating func setNote(_ text: String, stamp: Int) {
        let former = self
        set(Self.note, to: text, stamp: stamp)
        keepNotes(of: former)

        let kept = Set(earlierNotes.prefix(EarlierNote.keptCount).map(\.stamp))
        for note in storedHistory where !kept.contains(note.stamp) {
            self[register: Self.name(for: note.stamp)] = Register([], stamp: VaultEditor.leastStamp(after: note.stamp))
        }
    }

    /// Clears the note, and erases its text and every earlier one.
    mutating func purgeNotes(stamp: Int) {
        let stamps = Array(history.keys) + [self.stamp(of: Self.note)].compactMap { $0 }
        set(Self.note, to: "", stamp: stamp)

        for written in stamps { purgeNote(writtenAt: written) }
    }

    /// Purges every earlier text that came from a phone's backup, if one such text has been purged.
    ///
    /// Such a text is stamped with its backup's time, so two machines can hold the same one under different stamps.
    mutating func extendPurgeToFollowedNotes() {
        guard purgedNoteStamps.contains(where: { $0 < SnapshotMerge.stampLimit }) else { return }
        for written in history.keys where written < SnapshotMerge.stampLimit { purgeNote(writtenAt: written) }
    }

    private mutating func purgeNote(writtenAt written: Int) {
        // It has to beat the register of a text that had only grown too old.
        let markStamp = VaultEditor.leastStamp(after: VaultEditor.leastStamp(after: written))
        self[register: Self.name(for: written)] = Register(.null, stamp: markStamp)
    }

    /// Adds the other's texts to the history, except the current note and any text that has expired or been purged.
    mutating func keepNotes(of other: Fields) {
        for note in other.storedHistory + other.presentNote where !presentNote.contains(note) {
            let name = Self.name(for: note.stamp)
            let register = self[register: name] ?? Register([], stamp: note.stamp)
            guard register.stamp <= note.stamp else { continue }

            self[register: name] = Register(JSON(Set(register.value.strings + [note.text]).sorted()), stamp: note.stamp)
        }
    }

    /// Merges the texts of another record of the same account. Its note becomes this one's, if this one has none.
    mutating func adoptNotes(of twin: Fields) {
        if presentNote.isEmpty, let note = twin.presentNote.first {
            set(Self.note, to: note.text, stamp: max(note.stamp, VaultEditor.leastStamp(after: stamp(of: Self.note))))
        }
        keepNotes(of: twin)
    }

    /// Erases from a backup's fields the texts that `later` has purged.
    ///
    /// A backup may have a text from before histories were kept, which no tombstone names.
    mutating func forgetNotes(purgedIn later: Fields) {
        guard let lastPurged = later.purgedNoteStamps.max() else { return }

        let kept = later.storedHistory + later.presentNote
        let isPurged = { (note: EarlierNote) in note.stamp <= lastPurged && !kept.contains(note) }
        for note in storedHistory.filter(isPurged) {
            self[register: Self.name(for: note.stamp)] = later[register: Self.name(for: note.stamp)]
        }
        if presentNote.contains(where: isPurged) { setWeakly(Self.note, to: "") }
    }

    /// Undoes each expiry or purge of an earlier text that `confirmed` does not have too.
    mutating func dropNoteEndings(notIn confirmed: Fields = Fields()) {
        for (stamp, register) in history where register.stamp != stamp {
            if confirmed[register: Self.name(for: stamp)] != register { self[register: Self.name(for: stamp)] = nil }
        }
    }

    private static func name(for stamp: Int) -> String { historyPrefix + String(stamp) }

    /// The registers of the earlier texts, by the stamp in their names.
    private var history: [Int: Register] {
        var found: [Int: Register] = [:]
        for (name, register) in registers(prefix: Self.historyPrefix) {
            if let stamp = name.after(prefix: Self.historyPrefix).flatMap({ Int($0) }) { found[stamp] = register }
        }
        return found
    }

    private var storedHistory: [EarlierNote] {
        history.flatMap { stamp, register in register.value.strings.map { EarlierNote(text: $0, stamp: stamp) } }
    }

    /// The current note as a list of one `EarlierNote`, or an empty list if there is no note.
    private var presentNote: [EarlierNote] {
        guard let text = self[Self.note]?.nonEmpty, let stamp = stamp(of: Self.note) else { return [] }
        return [EarlierNote(text: text, stamp: stamp)]
    }
}
