import Support
import Vault

/// An agent's answer to a request that is not for its status, names or history, and its refusal of any request.
struct Reply: Mapped {
    static let empty: Reply = Reply()

    /// The vault's key, in reply to `key` while the agent is unlocked.
    var key: VaultKey?
    /// In reply to `catchGets`: the GETs that it caught, and earlier catches that can now be turned over.
    var caught: [ShownGet] = []
    var turnedOver: [ShownGet] = []
    /// Why the request was not understood, or could not be carried out.
    var refusal: String?

    mutating func map(with json: inout RecordMapping) {
        json.map(&key, .object("key"))
        json.map(&caught, .objects("caught"))
        json.map(&turnedOver, .objects("turned"))
        json.map(&refusal, .string("error"))
    }
}
