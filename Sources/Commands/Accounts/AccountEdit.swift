import Vault

/// What the options of `edit` ask for.
struct AccountEdit: Equatable {
    /// The vault's other accounts, and their groups.
    struct Others {
        let accounts: [Account]
        /// The first spelling of each group, by its folded name.
        let groups: [String: String]

        init(_ accounts: [Account]) {
            self.accounts = accounts
            groups = Dictionary(accounts.flatMap(\.groups).map { ($0.folded, $0) }) { first, _ in first }
        }
    }

    var type: String?
    var digits: Int?
    var period: Int?
    var algorithm: Algorithm?
    var counter: Int?
    var offset: Duration?
    /// The new alias, or empty to remove it.
    var alias: String?
    /// The new issuer, or empty for none.
    var issuer: String?
    var joinedGroups: [String] = []
    var leftGroups: [String] = []
    var isInGame: Bool?
    var linkedLogins: [Login] = []
    var unlinkedLogins: [Login] = []

    private static let longestName: Int = 64

    /// Whether the edit changes only what several accounts can sensibly have in common.
    var suitsSeveral: Bool {
        self == AccountEdit(issuer: issuer, joinedGroups: joinedGroups, leftGroups: leftGroups, isInGame: isInGame)
    }

    /// The account with this edit applied. One bad value refuses the whole edit.
    func applied(to old: Account, among others: Others) throws -> Account {
        var new = old
        new.generator = try generator(from: old.generator)
        new.groups = try groups(from: old.groups, inUse: others.groups)
        new.isInGame = isInGame ?? old.isInGame
        new.logins = try logins(from: old.logins)
        if let alias {
            new.alias = alias.trimmed.isEmpty ? nil : try Self.checked(alias: alias, among: others.accounts)
        }
        if let issuer { new.label = try Self.label(from: old.label, issuer: issuer) }
        return new
    }

    /// Throws if a group or the alias would be refused, so that this is known before a key is asked for.
    func checkNames(among others: [Account]) throws(Failure) {
        _ = try groups(from: [], inUse: [:])
        if let alias = alias?.trimmed.nonEmpty { _ = try Self.checked(alias: alias, among: others) }
    }

    private static func label(from old: Label, issuer: String) throws -> Label {
        guard !issuer.holdsKey else {
            throw Failure.usage(
                "that seems to hold a key, and an issuer is shown to anyone who looks", remedy: "choose another")
        }
        guard issuer.canBeTyped || !old.name.isEmpty else {
            throw Failure("\(old.shown) would have no label left", remedy: "give it a name with `checkem rename`")
        }

        let label = Label(issuer: issuer, name: old.name)
        try label.checkLength()
        return label
    }

    private func generator(from old: Generator) throws -> Generator {
        let kind: Generator.Kind =
            switch type ?? old.type {
            case "hotp": .hotp(counter: counter ?? old.counter ?? 0)
            case "steam": .steam
            default: .totp(period: try period.map(Period.init(seconds:)) ?? old.period ?? .usual)
            }
        let new = try Generator(
            kind: kind, secret: old.secret, algorithm: algorithm ?? old.algorithm,
            digits: digits ?? (old.kind == .steam ? 6 : old.digits), offset: offset ?? old.offset)

        let isFollowed: KeyValuePairs = [
            "digits": digits == nil || digits == new.digits,
            "period": period == nil || period == new.period?.seconds,
            "algorithm": algorithm == nil || algorithm == new.algorithm,
            "counter": counter == nil || counter == new.counter,
            "offset": offset == nil || offset == new.offset,
        ]
        if let option = isFollowed.first(where: { !$0.value })?.key {
            throw Failure.usage(
                "--\(option) does not apply to \(new.type) codes",
                remedy: "leave it out, or choose another kind with --type")
        }
        return new
    }

    private func logins(from old: [Login]) throws(Failure) -> [Login] {
        if let stranger = unlinkedLogins.first(where: { !old.contains($0) }) {
            let remedy = old.isEmpty ? "it has no link" : "it has \(old.map(\.text).joined(separator: ", "))"
            throw Failure("the account is not linked to \(stranger.text)", remedy: remedy)
        }
        return old.filter { !unlinkedLogins.contains($0) } + linkedLogins
    }

    /// The account's groups after the edit. A group keeps the spelling that it already has in the vault.
    private func groups(from old: [String], inUse: [String: String]) throws(Failure) -> [String] {
        var groups = old

        for name in leftGroups {
            guard let index = groups.firstIndex(where: { $0.folded == name.trimmed.folded }) else {
                let remedy = old.isEmpty ? "it is in no group" : "it is in \(old.joined(separator: ", ").sanitized)"
                throw Failure("the account is not in the group \(name.quotedForError)", remedy: remedy)
            }
            groups.remove(at: index)
        }

        for given in joinedGroups {
            let name = try Self.checked(name: given, called: "a group")
            guard !groups.contains(where: { $0.folded == name.folded }) else { continue }
            groups.append(inUse[name.folded] ?? name)
        }
        return groups
    }

    private static func checked(alias given: String, among others: [Account]) throws(Failure) -> String {
        let alias = try checked(name: given, called: "an alias")

        if let other = others.first(where: { [$0.alias?.folded, $0.label.text.folded].contains(alias.folded) }) {
            throw Failure(
                "\(alias.quotedForError) already stands for \(other.label.shown)", remedy: "choose another alias")
        }
        return alias
    }

    private static func checked(name given: String, called noun: String) throws(Failure) -> String {
        let name = given.trimmed
        guard !name.holdsKey else {
            throw .usage("that seems to hold a key, and \(noun) is shown to anyone who looks", remedy: "choose another")
        }
        guard name.canBeTyped, name.sanitized == name, name.unicodeScalars.count <= longestName, !name.hasPrefix("-")
        else {
            throw .usage(
                "\(given.quotedForError) cannot be \(noun)",
                remedy: "give 1 to \(longestName) characters that can be typed, not starting with a dash")
        }
        return name
    }
}

extension VaultEditor {
    /// Applies an edit to accounts, and returns each as it was and is.
    @discardableResult
    mutating func apply(_ edit: AccountEdit, to ids: [String]) throws -> [(old: Account, new: Account)] {
        let others = AccountEdit.Others(contents.entries.filter { [$0.id] != ids }.map(\.account))
        return try change(ids, counter: edit.counter) { try edit.applied(to: $0, among: others) }
    }

    /// Adds accounts, and then edits each as `edit` would.
    mutating func add(_ accounts: [Account], then edit: AccountEdit) throws -> [Addition] {
        var additions = try add(accounts)
        guard edit != AccountEdit() else { return additions }

        let labels = Set(additions.filter { $0.outcome != .oldKey }.map(\.account.label.text))
        let edited = try apply(edit, to: contents.entries.filter { labels.contains($0.label.text) }.map(\.id))
        let byLabel = Dictionary(edited.map { ($0.new.label.text, $0.new) }) { $1 }
        for (index, addition) in additions.enumerated() {
            additions[index].account = byLabel[addition.account.label.text] ?? addition.account
        }
        return additions
    }
}
