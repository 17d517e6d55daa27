import Game
import JSONText
import VaultStore

/// All that can be said to an agent. A connection carries one JSON request, and then one `Reply`.
package enum Request: Equatable, Sendable {
    /// `bus` is the caller's D-Bus address, which changes when the user logs in again.
    case status(revision: String?, bus: String?)
    case names
    case key
    /// With no duration, until `lock`.
    case unlock(VaultKey, for: Duration?)
    case lock
    /// The agent before this one was unlocked, and could not hand its key on.
    case noteUpgradeLock
    case renew(Schedule, Names)
    /// These claims have been dealt with.
    case forgetClaims([Claim])
    /// These GETs have just been collected.
    case silence([Claim])
    case stop

    /// `status` and `stop` must keep their form in every version, so that any build can replace any other.
    static let protocolVersion: Int = 1
    static let sizeLimit: Int = 6 << 20
}

extension Request {
    /// What a request is called on the wire.
    private enum Verb: String {
        case status, names, key, unlock, lock, upgraded, renew, settle, silence, stop
    }

    /// Its members in JSON.
    private enum Key {
        static let verb: Member<Verb> = Member(
            "ask", read: { $0.string.flatMap(Verb.init) }, write: { .string($0.rawValue) })
        static let revision: Member<String> = .string("revision")
        static let bus: Member<String> = .string("bus")
        static let vaultKey: Member<VaultKey> = .object("key")
        static let duration: Member<Duration> = .duration("seconds")
        static let schedule: Member<Schedule> = .object("schedule")
        static let completionNames: Member<Names> = .object("names")
        static let claims: Member<[Claim]> = .objects("claims")
    }

    package init?(bytes: some Collection<UInt8>) {
        guard let record = JSON(message: bytes).flatMap(Record.init), let verb = record[Key.verb] else { return nil }

        switch verb {
        case .status: self = .status(revision: record[Key.revision], bus: record[Key.bus])
        case .names: self = .names
        case .key: self = .key
        case .lock: self = .lock
        case .upgraded: self = .noteUpgradeLock
        case .stop: self = .stop
        case .settle: self = .forgetClaims(record[Key.claims] ?? [])
        case .silence: self = .silence(record[Key.claims] ?? [])
        case .unlock:
            guard let key = record[Key.vaultKey] else { return nil }
            self = .unlock(key, for: record[Key.duration])
        case .renew:
            guard let schedule = record[Key.schedule] else { return nil }
            self = .renew(schedule, record[Key.completionNames] ?? Names())
        }
    }

    package var json: JSON {
        var record = Record()

        switch self {
        case .names: record[Key.verb] = .names
        case .key: record[Key.verb] = .key
        case .lock: record[Key.verb] = .lock
        case .noteUpgradeLock: record[Key.verb] = .upgraded
        case .stop: record[Key.verb] = .stop
        case .status(let revision, let bus):
            record[Key.verb] = .status
            record[Key.revision] = revision
            record[Key.bus] = bus
        case .forgetClaims(let claims):
            record[Key.verb] = .settle
            record[Key.claims] = claims
        case .silence(let gets):
            record[Key.verb] = .silence
            record[Key.claims] = gets
        case .unlock(let key, let duration):
            record[Key.verb] = .unlock
            record[Key.vaultKey] = key
            record[Key.duration] = duration
        case .renew(let schedule, let names):
            record[Key.verb] = .renew
            record[Key.schedule] = schedule
            record[Key.completionNames] = names
        }
        return record.json
    }
}

extension JSON {
    init?(message bytes: some Collection<UInt8>) { try? self.init(confidential: bytes, valueLimit: 100_000) }
}
