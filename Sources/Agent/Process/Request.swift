import Game
import Support
import Vault

/// A request to an agent. A connection carries one JSON request, and then one `Reply`.
package struct Request: Mapped, Equatable {
    /// What is asked, by its name on the wire.
    package enum Verb: String, Sendable {
        case status, names, key, unlock, lock, renew, stop
        /// Notes that the previous agent was unlocked, and could not hand its key on.
        case noteUpgradeLock = "upgraded"
        /// Says that the GETs with these tickets are in the album, and that the player has seen them.
        case silence
        /// Catches the GETs that can be collected now.
        case catchGets = "catch"
        /// Asks for the lines that shells have run.
        case history
        case addToHistory = "remember"
        case clearHistory = "forget"
    }

    /// The protocol's version.
    /// `status` and `stop` must keep their form in every version, so that any build can replace any other.
    static let protocolVersion: Int = 1
    static let sizeLimit: Int = 6 << 20

    var verb: Verb?
    /// For `status`: the vault's revision, and the caller's D-Bus address, which changes at each login.
    var revision: String?
    var bus: String?
    /// The key for `unlock`. With no duration, it is kept until `lock`.
    var key: VaultKey?
    var duration: Duration?
    /// The new schedule, for `renew`.
    var schedule: Schedule?
    var names: Names?
    var tickets: [Ticket] = []
    /// The shell line, for `addToHistory`.
    var line: String?

    package mutating func map(with json: inout RecordMapping) {
        json.map(&verb, .word("ask"))
        json.map(&revision, .string("revision"))
        json.map(&bus, .string("bus"))
        json.map(&key, .object("key"))
        json.map(&duration, .duration("seconds"))
        json.map(&schedule, .object("schedule"))
        json.map(&names, .object("names"))
        json.map(&tickets, .objects("tickets"))
        json.map(&line, .string("line"))
    }

    package var isValid: Bool { verb != nil && (verb != .unlock || key != nil) && (verb != .renew || schedule != nil) }
}

extension Request {
    package static let empty: Request = Request()

    package init(_ verb: Verb, tickets: [Ticket] = []) { self.init(verb: verb, tickets: tickets) }

    package init?(bytes: some Collection<UInt8>) { self.init(json: JSON(message: bytes) ?? .null) }

    package static func status(revision: String?, bus: String?) -> Request {
        Request(verb: .status, revision: revision, bus: bus)
    }

    package static func unlock(_ key: VaultKey, for duration: Duration?) -> Request {
        Request(verb: .unlock, key: key, duration: duration)
    }

    static func renew(_ schedule: Schedule, _ names: Names) -> Request {
        Request(verb: .renew, schedule: schedule, names: names)
    }
}

extension JSON {
    init?(message bytes: some Collection<UInt8>) { try? self.init(confidential: bytes, valueLimit: 100_000) }
}
