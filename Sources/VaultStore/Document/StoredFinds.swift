import Game
import JSONText
import LockedMemory
import OneTimeCodes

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

    /// Oldest first.
    func finds(labelledAs entries: [Entry]) -> [Find] {
        let labels = Dictionary(entries.map { ($0.id, $0.label.text) }) { $1 }
        var finds: [Find] = []
        try? JSON.forEachMember(in: text) { _, json in
            if let find = Find(json: json, labels: labels) { finds.append(find) }
        }

        // Moving whole finds about takes several times as long.
        let starts = finds.map(\.code.start)
        let accounts = finds.map(\.account)
        let order = finds.indices.sorted { (starts[$0], accounts[$0]) < (starts[$1], accounts[$1]) }
        return order.map { finds[$0] }
    }

    static func == (left: StoredFinds, right: StoredFinds) -> Bool {
        left.lazyText === right.lazyText || left.text == right.text
    }

    func merged(with other: StoredFinds) -> StoredFinds {
        self == other ? self : StoredFinds(members.merging(other.members, uniquingKeysWith: Self.merged))
    }

    /// Member by member, so that a GET which was wild on one machine and collected on another stays wild.
    static func merged(_ left: JSON, _ right: JSON) -> JSON {
        guard left != right, let ours = left.object, let theirs = right.object else { return left.merged(with: right) }
        return .object(ours.merged(with: theirs))
    }
}
