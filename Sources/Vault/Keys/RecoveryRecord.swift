/// What a vault knows of one recovery key, besides the public key that it is filed under.
package struct RecoveryRecord: Mergeable, Sendable {
    package private(set) var made: Moment
    /// The host name of the machine that made the key.
    package private(set) var machine: String
    var isRetired: Bool = false

    package func description(now: Moment) -> String {
        "the recovery key made on \(machine.sanitized) on \(TimeText.dateAndClock(made, now: now))"
    }

    func merged(with other: RecoveryRecord) -> RecoveryRecord {
        RecoveryRecord(
            made: min(made, other.made), machine: max(machine, other.machine), isRetired: isRetired || other.isRetired)
    }
}

extension RecoveryRecord: Mapped {
    /// A record that cannot be read opens nothing.
    package static let empty: RecoveryRecord = RecoveryRecord(made: .epoch, machine: "", isRetired: true)

    package mutating func map(with json: inout RecordMapping) {
        json.map(&made, .moment("made"))
        json.map(&machine, .string("machine"))
        json.map(&isRetired, .flag("retired"))
    }
}

/// A vault's recovery keys, by their public key in hex.
typealias RecoveryKeys = [String: RecoveryRecord]

extension RecoveryKeys {
    var live: RecoveryKeys { filter { !$0.value.isRetired } }

    var retired: RecoveryKeys { filter(\.value.isRetired) }

    /// The recovery keys, newest first.
    var inOrder: [(id: String, record: RecoveryRecord)] {
        map { (id: $0.key, record: $0.value) }.sorted { ($0.record.made, $0.id) > ($1.record.made, $1.id) }
    }

    mutating func retire(where isChosen: (_ id: String) -> Bool) {
        for id in keys where isChosen(id) { self[id]?.isRetired = true }
    }
}
