/// Words that the user typed to find accounts. It is the one matcher, for look-ups, lists, the picker and completion.
package struct AccountQuery {
    /// One way in which a query can fit an account. Case and accents never matter.
    enum Match {
        case alias, wholeLabel, issuerOrName, labelPrefix, namePrefix, substring
        case wholeIssuer, wordsInIssuer, wordsInLabel
        /// Each word is in the label, the alias or a group.
        case wordsAnywhere
        /// The same, or it is the issuer's initials, as "aws" is for Amazon Web Services.
        case initials
        /// Each word's letters appear in order, as "ghb" does in GitHub.
        case lettersInOrder
    }

    /// Steps to try in turn. The first that fits any account decides, and the matches within a step count alike.
    package struct Strategy {
        fileprivate let steps: [[Match]]

        static let oneWord: Strategy = Strategy(
            steps: [
                [.alias], [.wholeLabel], [.issuerOrName], [.labelPrefix, .namePrefix], [.substring], [.wordsAnywhere],
                [.initials],
            ])
        static let severalWords: Strategy = Strategy(steps: [
            [.alias, .wholeLabel], [.wordsInLabel], [.wordsAnywhere], [.initials],
        ])
        /// The strategy for a name that may be used without asking.
        /// A partial match on one account does not hide another.
        package static let name: Strategy = Strategy(steps: [[.alias, .wholeLabel], [.wordsAnywhere], [.initials]])
        package static let wholeName: Strategy = Strategy(steps: [[.alias, .wholeLabel]])
        package static let list: Strategy = Strategy(steps: [[.wordsAnywhere], [.initials]])
        /// The strategy for renaming an issuer.
        /// It prefers matches in the issuer, to spare an account that only has the word in its name.
        package static let issuer: Strategy = Strategy(steps: [[.wholeIssuer], [.wordsInIssuer], [.wordsAnywhere]])
        package static let picker: Strategy = Strategy(steps: [[.wordsAnywhere], [.initials], [.lettersInOrder]])
        package static let completion: Strategy = Strategy(steps: [[.labelPrefix], [.namePrefix]])
    }

    /// An account's names, folded once so that a key press only compares.
    package struct Target {
        fileprivate let label: String
        fileprivate let issuer: String
        fileprivate let name: String
        fileprivate let alias: String?
        /// The label, alias and groups, a line each. No word has a line end in it, so none can match across two.
        fileprivate let all: String

        package init(_ label: Label, alias: String? = nil, groups: [String] = []) {
            self.label = label.text.folded
            issuer = label.issuer.folded
            name = label.name.folded
            self.alias = alias?.folded
            all = ([self.label, self.alias ?? ""] + groups.map(\.folded)).joined(separator: "\n")
        }

        package init(_ account: Account) { self.init(account.label, alias: account.alias, groups: account.groups) }
    }

    private let text: String
    private let words: [String]

    /// Whether a match may not start or end inside a number, so that `web1` is not `web10`.
    private let isExact: Bool

    package init(_ text: String, isExact: Bool = false) {
        self.isExact = isExact
        self.text = text.folded
        words = self.text.split(whereSeparator: \.isWhitespace).map(String.init)
    }

    package var isEmpty: Bool { words.isEmpty }

    /// The items that the strategy finds, in the order given.
    package func find<Item>(in items: [Item], by strategy: Strategy, target: (Item) -> Target) -> [Item] {
        places(in: items.map(target), by: strategy).map { items[$0] }
    }

    /// The indices of the targets that the first fitting step finds.
    private func places(in targets: [Target], by strategy: Strategy) -> [Int] {
        for step in strategy.steps {
            let found = targets.indices.filter { place in step.contains { fits(targets[place], as: $0) } }
            if !found.isEmpty { return found }
        }
        return []
    }

    /// How far the query is from the target, ranked as in a one-word look-up. Lower is closer.
    func distance(to target: Target) -> Int {
        let steps = Strategy.oneWord.steps
        return isEmpty ? 0 : steps.firstIndex { step in step.contains { fits(target, as: $0) } } ?? steps.count
    }

    private func fits(_ target: Target, as match: Match) -> Bool {
        switch match {
        case .alias: target.alias == text
        case .wholeLabel: target.label == text
        case .issuerOrName: target.issuer == text || target.name == text
        case .labelPrefix: starts(target.label)
        case .namePrefix: starts(target.name)
        case .substring: holds(target.label, text)
        case .wholeIssuer: target.issuer == text
        case .wordsInIssuer: words.allSatisfy { holds(target.issuer, $0) }
        case .wordsInLabel: words.allSatisfy { holds(target.label, $0) }
        case .wordsAnywhere: words.allSatisfy { holds(target.all, $0) }
        case .initials:
            words.allSatisfy { (target.issuer.nonEmpty ?? target.name).hasInitials($0) || holds(target.all, $0) }
        case .lettersInOrder: words.allSatisfy(target.all.holdsInOrder)
        }
    }

    private func starts(_ name: String) -> Bool {
        name.utf8.starts(with: text.utf8) && !(isExact && Array(name.utf8).splitsNumber(at: text.utf8.count))
    }

    private func holds(_ name: String, _ part: String) -> Bool {
        guard name.contains(text: part) else { return false }
        guard isExact else { return true }
        let bytes = Array(name.utf8)
        return bytes.indices.contains { start in
            bytes[start...].starts(with: part.utf8) && !bytes.splitsNumber(at: start)
                && !bytes.splitsNumber(at: start + part.utf8.count)
        }
    }
}

extension String {
    fileprivate func hasInitials(_ letters: String) -> Bool {
        letters.utf8.count > 1 && utf8.first == letters.utf8.first
            && utf8.split(separator: .space).compactMap(\.first).elementsEqual(letters.utf8)
    }

    fileprivate func holdsInOrder(_ letters: String) -> Bool {
        var rest = letters.unicodeScalars[...]
        for scalar in unicodeScalars where scalar == rest.first { rest = rest.dropFirst() }
        return rest.isEmpty
    }
}

extension [UInt8] {
    fileprivate func splitsNumber(at offset: Int) -> Bool {
        offset > 0 && offset < count && self[offset - 1].isDigit && self[offset].isDigit
    }
}
