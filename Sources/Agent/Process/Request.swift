import Game
import Vault

/// A request to the agent. A connection carries one as JSON, and then its answer.
package enum Request: Equatable, Sendable {
    /// Asks for an `AgentStatus`. `bus` is the caller's D-Bus address, which changes at each login.
    case status(revision: String?, bus: String?)
    /// Asks for the key. The status comes too, which saves most commands a second request.
    case key(revision: String?, bus: String?)
    case names
    /// Hands over the key. With no duration, it is kept until `lock`.
    case unlock(VaultKey, for: Duration?)
    case renew(Schedule, Names)
    /// Says that the vault has a new revision. A schedule with that basis still fits it. The answer is an `AgentStatus`.
    case revise(revision: String, basis: String, Names)
    /// Says that these GETs are in the album, and that the player has seen them.
    case silence([Ticket])
    /// Catches the GETs that can be collected now.
    case catchGets
    /// Asks for the lines that shells have run.
    case history
    case addToHistory(String)
    case clearHistory

    static let sizeLimit: Int = 6 << 20
}

extension Request: JSONRepresentable {
    package init?(bytes: some Collection<UInt8>) { self.init(json: JSON(message: bytes) ?? .null) }

    package init?(json: JSON) {
        let request: Request? =
            switch json["ask"].string {
            case "status": .status(revision: json["revision"].string, bus: json["bus"].string)
            case "names": .names
            case "key": .key(revision: json["revision"].string, bus: json["bus"].string)
            case "unlock": VaultKey(json: json["key"]).map { .unlock($0, for: json["seconds"].duration) }
            case "renew": Schedule(json: json["schedule"]).map { .renew($0, Names(json: json["names"]) ?? Names()) }
            case "revise":
                .revise(
                    revision: json["revision"].string ?? "", basis: json["basis"].string ?? "",
                    Names(json: json["names"]) ?? Names())
            case "silence": .silence(json["tickets"].elements.compactMap(Ticket.init(json:)))
            case "catch": .catchGets
            case "history": .history
            case "remember": json["line"].string.map(Request.addToHistory)
            case "forget": .clearHistory
            default: nil
            }
        guard let request else { return nil }
        self = request
    }

    package var json: JSON {
        switch self {
        case .status(let revision, let bus): ["ask": "status", "revision": JSON(revision), "bus": JSON(bus)]
        case .names: ["ask": "names"]
        case .key(let revision, let bus): ["ask": "key", "revision": JSON(revision), "bus": JSON(bus)]
        case .unlock(let key, let duration): ["ask": "unlock", "key": key.json, "seconds": JSON(duration)]
        case .renew(let schedule, let names): ["ask": "renew", "schedule": schedule.json, "names": names.json]
        case .revise(let revision, let basis, let names):
            ["ask": "revise", "revision": .string(revision), "basis": .string(basis), "names": names.json]
        case .silence(let tickets): ["ask": "silence", "tickets": .array(tickets.map(\.json))]
        case .catchGets: ["ask": "catch"]
        case .history: ["ask": "history"]
        case .addToHistory(let line): ["ask": "remember", "line": .string(line)]
        case .clearHistory: ["ask": "forget"]
        }
    }
}

extension JSON {
    init?(message bytes: some Collection<UInt8>) { try? self.init(confidential: bytes, valueLimit: 100_000) }
}

/// An agent's answer to a request that is not for its status, names or history, and its refusal of any request.
struct Reply: Mapped {
    static let empty: Reply = Reply()

    /// The vault's key, in reply to `key` while the agent is unlocked.
    var key: VaultKey?
    var status: AgentStatus?
    /// In reply to `catchGets`: the GETs that it caught, and earlier catches that can now be turned over.
    var caught: [ShownGet] = []
    var turnedOver: [ShownGet] = []
    /// Why the request was not understood, or could not be carried out.
    var refusal: String?

    mutating func map(with json: inout RecordMapping) {
        json.map(&key, .object("key"))
        json.map(&status, .object("status"))
        json.map(&caught, .objects("caught"))
        json.map(&turnedOver, .objects("turned"))
        json.map(&refusal, .string("error"))
    }
}
