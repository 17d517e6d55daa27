import Game
import JSONText
import OneTimeCodes
import Patterns
import Time
import VaultStore

/// All that can be said to an agent. A connection carries one JSON request, and then one reply.
package enum Request: Equatable, Sendable {
    /// `bus` is the caller's D-Bus address, which changes when the user logs in again.
    case status(revision: String?, bus: String?)
    case names
    case key
    case unlock(VaultKey, for: Duration?)
    case lock
    /// The agent before this one was unlocked, and could not hand its key on.
    case noteUpgradeLock
    case renew(Schedule, Names)
    /// These claims have been dealt with.
    case forgetClaims([Claim])
    case stop

    /// `status` and `stop` must keep their form in every version, so that any build can replace any other.
    static let protocolVersion: Int = 1
    static let sizeLimit: Int = 6 << 20

    package init?(bytes: some Collection<UInt8>) {
        guard let json = JSON(message: bytes) else { return nil }
        switch json["ask"].string {
        case "status": self = .status(revision: json["revision"].string, bus: json["bus"].string)
        case "names": self = .names
        case "key": self = .key
        case "lock": self = .lock
        case "upgraded": self = .noteUpgradeLock
        case "stop": self = .stop
        case "settle": self = .forgetClaims(json["claims"].elements.compactMap(Claim.init))
        case "unlock":
            guard let key = VaultKey(json: json["key"]) else { return nil }
            self = .unlock(key, for: json["seconds"].duration)
        case "renew":
            guard let schedule = Schedule(json: json["schedule"]) else { return nil }
            self = .renew(schedule, Names(json: json["names"]))
        default: return nil
        }
    }

    package var json: JSON {
        switch self {
        case .status(let revision, let bus): ["ask": "status", "revision": JSON(revision), "bus": JSON(bus)]
        case .names: ["ask": "names"]
        case .key: ["ask": "key"]
        case .lock: ["ask": "lock"]
        case .noteUpgradeLock: ["ask": "upgraded"]
        case .stop: ["ask": "stop"]
        case .forgetClaims(let claims): ["ask": "settle", "claims": .array(claims.map(\.json))]
        case .unlock(let key, let duration): ["ask": "unlock", "key": key.json, "seconds": JSON(duration)]
        case .renew(let schedule, let names): ["ask": "renew", "schedule": schedule.json, "names": names.json]
        }
    }
}

extension JSON {
    init?(message bytes: some Collection<UInt8>) {
        try? self.init(parsing: bytes, secretKey: "secret", valueLimit: 100_000)
    }
}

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

    var json: JSON {
        [
            "protocol": .integer(protocolVersion), "build": .integer(build), "pid": .integer(processID),
            "fresh": .bool(isFresh), "until": JSON(scheduleEnd), "unlocked": .bool(isUnlocked),
            "seconds": JSON(timeUntilLock), "claims": .array(claims.map(\.json)),
            "upgraded": .bool(lostKeyInUpgrade),
        ]
    }
}

extension AgentStatus {
    init(json: JSON) {
        self.init(
            protocolVersion: json["protocol"].integer ?? 0, build: json["build"].integer ?? 0,
            processID: json["pid"].integer ?? 0, isFresh: json["fresh"] == true,
            scheduleEnd: json["until"].moment,
            isUnlocked: json["unlocked"] == true,
            timeUntilLock: json["seconds"].duration, claims: json["claims"].elements.compactMap(Claim.init),
            lostKeyInUpgrade: json["upgraded"] == true)
    }
}

extension Claim {
    var json: JSON { ["start": JSON(start), "digits": .integer(digits), "pattern": .string(pattern)] }
    init?(json: JSON) {
        guard let start = json["start"].moment,
            let digits = json["digits"].integer,
            let pattern = json["pattern"].string
        else { return nil }
        self.init(start: start, digits: digits, pattern: pattern)
    }
}

/// The words that completion can offer for one vault.
package struct Names: Equatable, Sendable {
    package var accounts: [String] = []
    package var removedAccounts: [String] = []
    package var customPatterns: [String] = []

    package init() {}

    package init(_ contents: Contents) {
        // Completing fewer labels beats a message that the agent would refuse, schedule and all.
        var room = Request.sizeLimit / 3
        let fits = { (label: String) in
            room -= label.utf8.count + 40
            return room > 0
        }
        accounts = contents.entries.map(\.label.shown).filter(fits)
        removedAccounts = contents.removed.map(\.label.shown).filter(fits)
        customPatterns = contents.catalogue.all.filter { $0.type == .custom }.map(\.name)
    }

    init(json: JSON) {
        accounts = json["accounts"].strings
        removedAccounts = json["removed"].strings
        customPatterns = json["patterns"].strings
    }

    var json: JSON { ["accounts": JSON(accounts), "removed": JSON(removedAccounts), "patterns": JSON(customPatterns)] }
}
