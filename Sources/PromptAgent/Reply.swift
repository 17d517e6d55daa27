import JSONText
import VaultStore

/// All that an agent can answer.
package enum Reply: Equatable, Sendable {
    case done
    case status(AgentStatus)
    case names(Names)
    /// Nil while the agent is locked.
    case key(VaultKey?)
    /// The request was not understood, for this reason.
    case refused(String)
}

extension Reply {
    /// Its members in JSON.
    private enum Key {
        static let vaultKey: Member<VaultKey> = .object("key")
        static let refusal: Member<String> = .string("error")
    }

    /// A reply does not say what kind it is. The request decides that.
    init?(bytes: some Collection<UInt8>, to request: Request) {
        guard let record = JSON(message: bytes).flatMap(Record.init) else { return nil }
        if let reason = record[Key.refusal] {
            self = .refused(reason)
            return
        }

        self =
            switch request {
            case .status: .status(AgentStatus(record))
            case .names: .names(Names(json: record.json))
            case .key: .key(record[Key.vaultKey])
            case .unlock, .lock, .noteUpgradeLock, .renew, .forgetClaims, .silence, .stop: .done
            }
    }

    package var json: JSON {
        var record = Record()

        switch self {
        case .done: break
        case .status(let status): record = status.record
        case .names(let names): return names.json
        case .key(let key): record[Key.vaultKey] = key
        case .refused(let reason): record[Key.refusal] = reason
        }
        return record.json
    }
}
