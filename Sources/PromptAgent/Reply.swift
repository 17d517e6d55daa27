import JSONText
import VaultStore

/// An agent's answer to a request that is not for its status, names or history, and its refusal of any request.
struct Reply: Mapped {
    static let empty: Reply = Reply()

    /// The vault's key, in reply to `key` while the agent is unlocked.
    var key: VaultKey?
    /// The GETs that were claimed, in reply to `claim`.
    var catches: [Catch] = []
    /// Why the request was not understood.
    var refusal: String?

    mutating func map(with json: inout RecordMapping) {
        json.map(&key, .object("key"))
        json.map(&catches, .objects("catches"))
        json.map(&refusal, .string("error"))
    }
}
