import Accounts
import Support

extension AccountChanges {
    private static let mostNamed: Int = 2

    /// The changes in one line, as in "added Fern:ada, Moss:bo and 3 more; removed Reed:cy".
    package var summary: String {
        let phrases = changes.map(\.phrase)
        var verbs: [String] = []
        for phrase in phrases where !verbs.contains(phrase.verb) { verbs.append(phrase.verb) }

        var clauses = verbs.map { verb in
            let objects = phrases.filter { $0.verb == verb }.map(\.object)
            let others = objects.count - Self.mostNamed
            let named = objects.prefix(Self.mostNamed).joined(separator: ", ")
            return "\(verb) \(named)" + (others > 0 ? " and \(others.grouped) more" : "")
        }
        if isReordered { clauses.append("changed the order") }

        // A purge takes its account out of every backup, and so out of the difference between them.
        return clauses.isEmpty ? "no difference, or only in an account since purged" : clauses.joined(separator: "; ")
    }
}

extension AccountChanges.Change {
    fileprivate var phrase: (verb: String, object: String) {
        switch self {
        case .added(let label): ("added", label.shown)
        case .removed(let label): ("removed", label.shown)
        case .restored(let label): ("restored", label.shown)
        case .newKey(let label): ("new key for", label.shown)
        case .renamed(let label, let former): ("renamed", "\(former.shown) to \(label.shown)")
        case .edited(let label): ("edited", label.shown)
        }
    }
}
