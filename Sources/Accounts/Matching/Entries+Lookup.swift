extension [Entry] {
    /// Which list is being searched, in the words of an error.
    package enum Kind: String {
        case present = "account"
        case removed = "removed account"
    }

    private static let mostListed: Int = 12

    /// The one account that the words mean. Several are listed, never guessed between.
    package func account(_ words: [String], kind: Kind = .present) throws(Failure) -> Entry {
        try candidates(for: words, kind: kind).only(matching: words.joined(separator: " "))
    }

    /// The accounts that the words together match most closely. It throws if there are none.
    ///
    /// `isExact` is for a script, which cannot see that `web1` has found `web10`.
    package func candidates(for words: [String], kind: Kind = .present, isExact: Bool = false) throws(Failure)
        -> [Entry]
    {
        let query = words.joined(separator: " ")
        guard !query.trimmed.folded.isEmpty else {
            throw .usage("the account's name is empty", remedy: "`checkem list` shows the labels")
        }

        let found = AccountQuery(query.trimmed, isExact: isExact).find(
            in: self, by: words.count > 1 ? .severalWords : .oneWord
        ) { AccountQuery.Target($0.account) }
        guard found.isEmpty else { return found }

        let guess = query.nearest(in: flatMap { [$0.label.issuer, $0.label.text] }.filter { !$0.isEmpty })
        let listing =
            switch kind {
            case .present where isEmpty: "add one with `checkem add`"
            case .present: "`checkem list` shows them"
            case .removed: "`checkem restore` lists them"
            }
        throw Failure(
            "no \(kind.rawValue) matches \(query.quotedForError)",
            remedy: guess.map { "did you mean \($0.sanitized)?" } ?? listing)
    }

    /// The only account here, if it is time-based. Nil for an HOTP account, whose code is used up by being shown.
    package var onlyTimeBased: Entry? { count == 1 ? first { $0.generator.pace.isTimed } : nil }

    package func matching(_ text: String, by strategy: AccountQuery.Strategy) -> [Entry] {
        AccountQuery(text).find(in: self, by: strategy) { AccountQuery.Target($0.account) }
    }

    /// The accounts in any of the groups, or all of them if none is named.
    package func inGroups(_ names: [String]) throws(Failure) -> [Entry] {
        for name in names where !contains(where: { $0.account.isIn(anyOf: [name]) }) {
            let guess = name.nearest(in: flatMap(\.account.groups)).map { "did you mean \($0.sanitized)?" }
            throw Failure(
                "no account is in the group \(name.quotedForError)",
                remedy: guess ?? "`checkem edit ACCOUNT --group GROUP` puts one there")
        }
        return filter { $0.account.isIn(anyOf: names) }
    }

    /// The accounts that `list` shows for these words and groups. It throws if words match none.
    package func selected(by words: [String], inGroups groups: [String]) throws(Failure) -> [Entry] {
        guard !words.isEmpty else { return try inGroups(groups) }
        let query = words.joined(separator: " ").trimmed
        let matches = try inGroups(groups).matching(query, by: .list)
        guard !matches.isEmpty, !AccountQuery(query).isEmpty else {
            throw Failure("no account matches \(query.quotedForError)", remedy: "`checkem list` shows them")
        }
        return matches
    }

    /// The one account here, or else an error that lists them.
    package func only(matching query: String) throws(Failure) -> Entry {
        guard let only = first, count == 1 else {
            var labels = prefix(Self.mostListed).map(\.label.shown)
            if count > labels.count { labels.append("and \((count - labels.count).grouped) more") }

            throw Failure(
                "\(query.quotedForError) matches \(count.grouped) accounts: \(labels.joined(separator: ", "))",
                remedy: "type more of the label")
        }
        return only
    }

    /// Throws if the words are the label or alias of a removed account and of none here, so that they find no other.
    package func refuse(_ words: [String], ifAmong removed: [Entry]) throws(Failure) {
        let names = [words.joined(separator: " ").trimmed, words.joined(separator: ":").trimmed]
        guard let entry = names.flatMap({ removed.matching($0, by: .wholeName) }).first,
            names.allSatisfy({ matching($0, by: .wholeName).isEmpty })
        else { return }
        throw Failure(
            entry.oldKeyOf == nil ? "\(entry.label.shown) has been removed" : "\(entry.label.shown) gives no codes",
            remedy: "`checkem restore \(ShellWords.escaped(entry.label.shown, inside: nil))` brings it back")
    }
}

extension Account {
    /// Whether the account is in any of the groups, or true if none is named.
    /// Imported folders become groups such as `Work/Servers`, which is inside `Work`.
    package func isIn(anyOf names: [String]) -> Bool {
        names.isEmpty
            || names.contains { name in groups.contains { ($0.folded + "/").hasPrefix(name.trimmed.folded + "/") } }
    }
}
