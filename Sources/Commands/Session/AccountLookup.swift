import Basics
import OneTimeCodes

extension [Entry] {
    /// Which list is being searched, in the words of an error.
    enum Kind: String {
        case present = "account"
        case removed = "removed account"
    }

    private static let mostListed: Int = 12

    /// The one account that the query means. Several are listed, never guessed between.
    func account(_ query: String, kind: Kind = .present) throws(Failure) -> Entry {
        try accounts(query, kind: kind).only(matching: query)
    }

    /// One word is a query like any other. Several must all be in the label.
    func account(_ words: [String]) throws(Failure) -> Entry {
        let query = words.joined(separator: " ")
        guard words.count > 1 else { return try account(query) }

        let search = WordSearch(words)
        guard !search.words.isEmpty else { return try account("") }

        let named = filter { $0.label.text.folded == query.folded || $0.account.alias?.folded == query.folded }
        let found = named.isEmpty ? filter { search.matches(text: $0.label.text.folded) } : named
        guard !found.isEmpty else {
            throw Failure("no account has all of \(query.echoed) in its label", remedy: "`checkem list` shows them")
        }
        return try found.only(matching: query)
    }

    /// Those in any of the groups, or all of them if none is named.
    func inGroups(_ names: [String]) throws(Failure) -> [Entry] {
        for name in names where !contains(where: { $0.account.isIn(anyOf: [name]) }) {
            let guess = name.nearest(in: flatMap(\.account.groups)).map { "did you mean \($0.harmless)?" }
            throw Failure(
                "no account is in the group \(name.echoed)",
                remedy: guess ?? "`checkem edit ACCOUNT --group GROUP` puts one there")
        }
        return filter { $0.account.isIn(anyOf: names) }
    }

    private func only(matching query: String) throws(Failure) -> Entry {
        guard let only = first, count == 1 else {
            var labels = prefix(Self.mostListed).map(\.label.shown)
            if count > labels.count { labels.append("and \((count - labels.count).grouped) more") }

            throw Failure(
                "\(query.echoed) matches \(count.grouped) accounts: \(labels.joined(separator: ", "))",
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

        let matches = map { Closeness(of: wanted, to: $0.account) }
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

/// How well a query fits an account, best first.
enum Closeness: Comparable {
    case alias, wholeLabel, issuerOrName, prefix, substring

    /// `wanted` is folded. Nil if it does not fit at all.
    init?(of wanted: String, to account: Account) {
        let label = account.label
        let whole = label.text.folded
        let parts = [label.issuer.folded, label.name.folded]

        if account.alias?.folded == wanted {
            self = .alias
        } else if whole == wanted {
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
