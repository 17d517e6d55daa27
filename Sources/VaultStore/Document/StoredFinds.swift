import JSONText
import LockedMemory

/// The collection as the vault stores it. It only grows, so it is not even decrypted until something looks at it.
struct StoredFinds: Mergeable, Sendable {
    private let lazyText: Lazy<SecretBytes>
    private let lazyMembers: Lazy<[String: JSON]>

    init(_ members: [String: JSON] = [:]) {
        lazyMembers = Lazy { members }
        lazyText = Lazy { JSON.object(members).bytes }
    }

    init(text: @escaping @Sendable () -> SecretBytes) {
        let text = Lazy(text)
        lazyText = text
        lazyMembers = Lazy { (try? JSON(parsing: text.value))?.object ?? [:] }
    }

    /// Equal collections have equal text, since JSON is written with sorted keys.
    var text: SecretBytes { lazyText.value }

    /// By the id of the find.
    var members: [String: JSON] { lazyMembers.value }

    static func == (left: StoredFinds, right: StoredFinds) -> Bool {
        left.lazyText === right.lazyText || left.text == right.text
    }

    func merged(with other: StoredFinds) -> StoredFinds {
        self == other ? self : StoredFinds(members.merged(with: other.members))
    }
}
