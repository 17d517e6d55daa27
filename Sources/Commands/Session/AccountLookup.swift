import Failures
import OneTimeCodes
import Text

extension [Entry] {
    /// Which list is being searched, in the words of an error.
    enum Kind: String {
        case present = "account"
        case removed = "removed account"
    }

    private static let mostListed: Int = 12

    /// The one account that the words mean. Several are listed, never guessed between.
    func account(_ query: String, kind: Kind = .present) throws(Failure) -> Entry {
        let found = try accounts(query, kind: kind)
        guard let only = found.first, found.count == 1 else {
            var labels = found.prefix(Self.mostListed).map(\.label.shown)
            if found.count > labels.count { labels.append("and \((found.count - labels.count).grouped) more") }

            throw Failure(
                "\(query.echoed) matches \(found.count.grouped) accounts: \(labels.joined(separator: ", "))",
                remedy: "type more of the label")
        }
        return only
    }

    /// The accounts that any of the queries match, in the user's order; all of them if there is no query.
    func accounts(_ queries: [String]) throws(Failure) -> [Entry] {
        var ids: Set<String> = []
        for query in queries { ids.formUnion(try accounts(query, kind: .present).map(\.id)) }
        return queries.isEmpty ? self : filter { ids.contains($0.id) }
    }

    /// Those that match most closely.
    private func accounts(_ query: String, kind: Kind) throws(Failure) -> [Entry] {
        let wanted = query.trimmed.folded
        guard !wanted.isEmpty else {
            throw .usage("the account's name is empty", remedy: "`checkem list` shows the labels")
        }

        let matches = map { Closeness(of: wanted, to: $0.label) }
        if let closest = matches.compactMap({ $0 }).min() {
            return zip(self, matches).filter { _, match in match == closest }.map { entry, _ in entry }
        }

        let guess = query.nearest(in: flatMap { [$0.label.issuer, $0.label.text] }.filter { !$0.isEmpty })
        let listing =
            switch kind {
            case .present where isEmpty: "add one with `checkem add`"
            case .present: "`checkem list` shows them"
            case .removed: "`checkem restore` lists them"
            }
        throw Failure(
            "no \(kind.rawValue) matches \(query.echoed)",
            remedy: guess.map { "did you mean \($0.harmless)?" } ?? listing)
    }
}

/// How well a query fits a label, best first.
private enum Closeness: Comparable {
    case wholeLabel, issuerOrName, prefix, substring

    /// `wanted` is folded. Nil if it does not fit at all.
    init?(of wanted: String, to label: Label) {
        let whole = label.text.folded
        let parts = [label.issuer.folded, label.name.folded]

        if whole == wanted {
            self = .wholeLabel
        } else if parts.contains(wanted) {
            self = .issuerOrName
        } else if ([whole] + parts).contains(where: { $0.utf8.starts(with: wanted.utf8) }) {
            self = .prefix
        } else if whole.contains(text: wanted) {
            self = .substring
        } else {
            return nil
        }
    }
}
