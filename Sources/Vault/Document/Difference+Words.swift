extension Difference {
    private static let mostNamed: Int = 2

    /// The changes to accounts in one line, as in "added Fern:ada, Moss:bo and 3 more; removed Reed:cy".
    package var summary: String {
        let clauses = byKind(changes).filter { ![.otherAccount, .counter, .setting].contains($0.kind) }.map {
            kind, subjects in
            let others = subjects.count - Self.mostNamed
            let named = subjects.prefix(Self.mostNamed).joined(separator: ", ")
            return "\(kind.verb) \(named)" + (others > 0 ? " and \(others.grouped) more" : "")
        }
        // A purge takes its account out of every backup, and so out of the difference between them.
        return clauses.isEmpty ? "no difference, or only in an account since purged" : clauses.joined(separator: "; ")
    }

    /// A notice of all that a merge has replaced or taken away. A new key has one of its own, which stays due until it
    /// has been given.
    var syncNotices: [Failure] {
        byKind(changes.filter { $0.isOverwrite && $0.kind != .newKey }).map { kind, subjects in
            let list = subjects.joined(separator: ", ")
            let problem =
                switch kind {
                case .otherAccount: "after a sync, another key's codes are given for \(list)"
                case .united: "another machine had its own copy of \(list), and the two are now one, with both notes"
                case .restored: "another machine restored or changed \(list), which undoes the removal or purge"
                case .renamed, .alias: "a sync \(kind.verb) \(list)"
                default: "another machine \(kind.verb) \(list)"
                }
            return Failure(problem, remedy: kind.remedy)
        }
    }

    private func byKind(_ changes: [Change]) -> [(kind: Kind, subjects: [String])] {
        Kind.allCases.map { kind in (kind, changes.filter { $0.kind == kind }.map(\.subject)) }.filter { !$0.1.isEmpty }
    }
}

extension Difference.Change {
    package var sentence: String { "\(kind.verb.capitalizedFirst) \(subject)." }
}

extension Difference.Kind {
    /// The words that go before a change's subject.
    fileprivate var verb: String {
        switch self {
        case .otherAccount: "gave another account the name"
        case .newKey: "took a new key for"
        case .otherCodes: "changed the parameters, offset or counter of"
        case .purged: "purged"
        case .removed: "removed"
        case .united: "merged a duplicate of"
        case .restored: "restored"
        case .renamed: "renamed"
        case .alias: "changed the alias of"
        case .note: "replaced the note of"
        case .notesPurged: "purged the earlier notes of"
        case .groups: "changed groups:"
        case .links: "changed SSH links:"
        case .recoveryCode: "marked a recovery code of"
        case .game: "turned GETs"
        case .added: "added"
        case .counter: "moved the counter of"
        case .order: "changed the order of"
        case .setting: "changed these settings:"
        }
    }

    /// How to look into a change that another machine made, or undo it.
    fileprivate var remedy: String? {
        switch self {
        case .otherAccount: "if the site refuses them, find the other account with `checkem list` or `checkem restore`"
        case .otherCodes: "`checkem show` gives them, and `checkem edit` changes them back"
        case .removed: "`checkem restore` can bring an account back"
        case .restored: "to be rid of an account, remove it again"
        case .note: "`checkem note ACCOUNT --earlier` prints the former text, unless it was purged"
        case .setting: "`checkem settings` shows them"
        default: nil
        }
    }
}
