import Accounts
import Game
import Support

/// The collection as the vault stores it: a JSON object of collected GETs by id.
///
/// It only grows, so it is not decrypted until something looks at it, and a change leaves what was read as it is.
struct StoredFinds: Mergeable, Sendable {
    /// The collected GETs that were read from one file.
    private final class Base: Sendable {
        let decrypt: @Sendable () -> SecretBytes
        /// The decrypted members, cached only for this copy's own file.
        /// Another machine's are looked at once, and not kept.
        let kept: Lazy<SortedMembers>

        init(_ decrypt: @escaping @Sendable () -> SecretBytes) {
            self.decrypt = decrypt
            kept = Lazy { SortedMembers(of: decrypt()) }
        }
    }

    private let base: Base
    /// The collected GETs that the base lacks or has in another form, by id.
    private var changed: [String: JSON]

    init(_ members: [String: JSON] = [:]) {
        base = Base { JSON.object([:]).bytes }
        changed = members
    }

    init(decrypting text: @escaping @Sendable () -> SecretBytes) {
        base = Base(text)
        changed = [:]
    }

    /// The collection as JSON text. Equal collections have equal text, since JSON is written with sorted keys.
    var text: SecretBytes { changed.isEmpty ? base.decrypt() : base.kept.value.text(with: changed) }

    subscript(id: String) -> JSON? { changed[id] ?? base.kept.value[id] }

    /// The collected GETs, oldest first, each under the account that its record now belongs to.
    func finds(of accounts: [String: Entry]) -> [Find] {
        var finds = changed.values.compactMap { Find(json: $0, accounts: accounts) }
        base.kept.value.forEach { id, json in
            if changed[id] == nil, let find = Find(json: json, accounts: accounts) { finds.append(find) }
        }

        // Moving whole finds about takes several times as long.
        let starts = finds.map(\.code.start)
        let labels = finds.map(\.account)
        let order = finds.indices.sorted { (starts[$0], labels[$0]) < (starts[$1], labels[$1]) }
        return order.map { finds[$0] }
    }

    static func == (left: StoredFinds, right: StoredFinds) -> Bool {
        left.base === right.base ? left.changed == right.changed : left.text == right.text
    }

    func merged(with other: StoredFinds) -> StoredFinds {
        var result = self
        if other.base !== base {
            base.kept.value.forEachDifference(in: other.base.decrypt()) { result.merge($1, as: $0) }
        }
        for (id, json) in other.changed { result.merge(json, as: id) }
        return result
    }

    /// Merges one GET member by member, so that one which was wild on one machine and collected on another stays wild.
    mutating func merge(_ find: JSON, as id: String) {
        guard let known = self[id] else { return changed[id] = find }

        let merged =
            if let ours = known.object, let theirs = find.object { JSON.object(ours.merged(with: theirs)) } else {
                known.merged(with: find)
            }
        if merged != known { changed[id] = merged }
    }
}
