import Failures
import OneTimeCodes
import Text

extension [Entry] {
    /// Which list is being searched, in the words of an error.
    enum Kind: String {
        case present = "account"
        case removed = "removed account"
    }

    /// The one account that the words mean. Several are listed, never guessed between.
    func account(_ query: String, kind: Kind = .present) throws(Failure) -> Entry {
        let found = try accounts(query, kind: kind)
        guard let only = found.first, found.count == 1 else {
            let labels =
                found.prefix(12).map(\.label.shown)
                + (found.count > 12 ? ["and \((found.count - 12).grouped) more"] : [])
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

    /// Tries the whole label, an issuer or name, a prefix of one of those, and then a substring.
    private func accounts(_ query: String, kind: Kind) throws(Failure) -> [Entry] {
        let wanted = query.trimmed.folded
        guard !wanted.isEmpty else {
            throw .usage("the account's name is empty", remedy: "`checkem list` shows the labels")
        }

        let parts = map { [$0.label.text.folded, $0.label.issuer.folded, $0.label.name.folded] }
        let steps: [([String]) -> Bool] = [
            { $0[0] == wanted }, { $0.contains(wanted) }, { $0.contains { $0.utf8.starts(with: wanted.utf8) } },
            { $0[0].contains(text: wanted) },
        ]

        for step in steps {
            let found = zip(self, parts).filter { step($1) }.map(\.0)
            if !found.isEmpty { return found }
        }

        let guess = query.nearest(in: flatMap { [$0.label.issuer, $0.label.text] }.filter { !$0.isEmpty })
        let listing =
            kind == .present
            ? (isEmpty ? "add one with `checkem add`" : "`checkem list` shows them") : "`checkem restore` lists them"
        throw Failure(
            "no \(kind.rawValue) matches \(query.echoed)",
            remedy: guess.map { "did you mean \($0.harmless)?" } ?? listing)
    }
}
