/// The labels and aliases in use, compared without case or accents. Each finds one account, so no two may be equal.
struct NameSet {
    private var taken: Set<String> = []
    /// Where to resume numbering each label, so that 10,000 clashes do not each count up from 2.
    private var lastNumbers: [String: Int] = [:]

    init(of accounts: [Account] = []) {
        for account in accounts {
            insert(account.label.text)
            if let alias = account.alias { insert(alias) }
        }
    }

    init(labelsOf entries: [Entry]) { taken = Set(entries.map(\.label.text.folded)) }

    /// Takes a name. Returns false if it was already taken.
    @discardableResult
    mutating func insert(_ name: String) -> Bool { taken.insert(name.folded).inserted }

    mutating func release(namesOf account: Account) {
        taken.remove(account.label.text.folded)
        if let alias = account.alias { taken.remove(alias.folded) }
    }

    /// Takes the label, or else the first free one like `name (2)`.
    mutating func take(_ label: Label) -> Label { take(label, orElse: label.numbered) }

    /// Takes a label like `name (old key)`, or else the first free one like `name (old key 2)`.
    mutating func take(oldKeyOf label: Label) -> Label {
        take(label.adding(remark: "old key")) { label.adding(remark: "old key \($0)") }
    }

    private mutating func take(_ label: Label, orElse numbered: (Int) -> Label) -> Label {
        if insert(label.text) { return label }

        var number = lastNumbers[label.text.folded] ?? 2
        while !insert(numbered(number).text) { number += 1 }
        lastNumbers[label.text.folded] = number
        return numbered(number)
    }

    mutating func take(alias: String) -> String { take(Label(issuer: "", name: alias)).text }

    /// The account, with its label and alias numbered if they were taken.
    mutating func takeNames(of account: Account) -> Account {
        var named = account
        named.label = take(account.label)
        if let alias = account.alias, alias.folded != named.label.text.folded { named.alias = take(alias: alias) }
        return named
    }
}
