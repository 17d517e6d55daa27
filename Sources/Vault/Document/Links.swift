// A link says that an SSH login is answered by an account. Each is a register of its own, so that they merge.

extension Fields {
    private static let linkPrefix: String = "ssh."

    static func link(of login: Login) -> Member<Bool> {
        Member(linkPrefix + login.text, read: { $0 == .bool(true) }, write: JSON.bool)
    }

    var logins: [Login] {
        registers(prefix: Self.linkPrefix).filter { $0.register.value == .bool(true) }.map(\.name).sorted()
            .compactMap { $0.after(prefix: Self.linkPrefix).flatMap(Login.init) }
    }
}

extension [Entry] {
    /// The entries with one account to a login. Two copies can each link it while apart, and the later link counts.
    func withLatestLinks(in records: [String: AccountRecord]) -> [Entry] {
        var latest: [Login: (stamp: Int, id: String)] = [:]
        for entry in self {
            for login in entry.account.logins {
                let link = (records[entry.id]?.fields.stamp(of: Fields.link(of: login)) ?? 0, entry.id)
                if link > latest[login] ?? (.min, "") { latest[login] = link }
            }
        }
        guard !latest.isEmpty else { return self }

        return map { entry in
            var account = entry.account
            account.logins.removeAll { latest[$0]?.id != entry.id }
            return Entry(id: entry.id, account: account, added: entry.added)
        }
    }
}

extension VaultEditor {
    /// Links a login to the account with this id, or with nil to none.
    package mutating func link(_ login: Login, to id: String?) {
        let field = Fields.link(of: login)
        let stamp = stamp(after: vault.records.values.compactMap { $0.fields.stamp(of: field) }.max())
        // That is no edit of the others, or it would bring back one that has been removed.
        for (other, record) in vault.records where record.fields[field] == true {
            vault.records[other]?.fields.set(field, to: false, stamp: stamp)
        }

        guard let id else { return }
        edit(id)
        vault.records[id]?.fields.set(field, to: true, stamp: Self.leastStamp(after: stamp))
    }
}
