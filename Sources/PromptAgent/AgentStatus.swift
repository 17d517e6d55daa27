import Basics
import Game
import JSONText

/// What an agent says about itself. None of it tells when a GET will come.
package struct AgentStatus: Equatable, Sendable {
    let protocolVersion: Int
    /// When the agent's program file was last modified.
    package let build: Int
    package let processID: Int
    /// Whether the schedule matches the revision asked about, and is less than half spent.
    package let isFresh: Bool
    package let scheduleEnd: Moment?
    package let isUnlocked: Bool
    package let timeUntilLock: Duration?
    package let claims: [Claim]
    let lostKeyInUpgrade: Bool

    var speaksOurProtocol: Bool { protocolVersion == Request.protocolVersion }

    /// Whether the vault would be unlocked, had checkem not been upgraded.
    package var isLockedByUpgrade: Bool { lostKeyInUpgrade || (isUnlocked && !speaksOurProtocol) }
}

extension AgentStatus {
    /// Its members in JSON.
    private enum Key {
        static let protocolVersion: Member<Int> = .integer("protocol")
        static let build: Member<Int> = .integer("build")
        static let processID: Member<Int> = .integer("pid")
        static let isFresh: Member<Bool> = .flag("fresh")
        static let scheduleEnd: Member<Moment> = .moment("until")
        static let isUnlocked: Member<Bool> = .flag("unlocked")
        static let timeUntilLock: Member<Duration> = .duration("seconds")
        static let claims: Member<[Claim]> = .objects("claims")
        static let lostKeyInUpgrade: Member<Bool> = .flag("upgraded")
    }

    /// Any version's status has to be readable, so whatever is missing has a default.
    init(_ record: Record) {
        protocolVersion = record[Key.protocolVersion] ?? 0
        build = record[Key.build] ?? 0
        processID = record[Key.processID] ?? 0
        isFresh = record[Key.isFresh] ?? false
        scheduleEnd = record[Key.scheduleEnd]
        isUnlocked = record[Key.isUnlocked] ?? false
        timeUntilLock = record[Key.timeUntilLock]
        claims = record[Key.claims] ?? []
        lostKeyInUpgrade = record[Key.lostKeyInUpgrade] ?? false
    }

    var record: Record {
        var record = Record()
        record[Key.protocolVersion] = protocolVersion
        record[Key.build] = build
        record[Key.processID] = processID
        record[Key.isFresh] = isFresh
        record[Key.scheduleEnd] = scheduleEnd
        record[Key.isUnlocked] = isUnlocked
        record[Key.timeUntilLock] = timeUntilLock
        record[Key.claims] = claims
        record[Key.lostKeyInUpgrade] = lostKeyInUpgrade
        return record
    }
}

extension Claim: JSONRepresentable {
    /// Its members in JSON.
    private enum Key {
        static let start: Member<Moment> = .moment("start")
        static let digits: Member<Int> = .integer("digits")
        static let pattern: Member<String> = .string("pattern")
    }

    package init?(json: JSON) {
        guard let record = Record(json: json), let start = record[Key.start], let digits = record[Key.digits],
            let pattern = record[Key.pattern]
        else { return nil }
        self.init(start: start, digits: digits, pattern: pattern)
    }

    package var json: JSON {
        var record = Record()
        record[Key.start] = start
        record[Key.digits] = digits
        record[Key.pattern] = pattern
        return record.json
    }
}
