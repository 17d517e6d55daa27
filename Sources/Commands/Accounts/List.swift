import Terminal

/// Lists the accounts that are not removed.
struct List: Command {
    static let about: About = About(
        "list", topic: .accounts, summary: "List the accounts, without codes",
        details: """
            With words, it lists each account whose label, alias or groups hold them all. Parameters are shown only \
            where they are not the usual TOTP, SHA1, 6 digits and 30 seconds.
            """,
        examples: ["list", "list aws prod", "list --group work", "list --groups"])

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(repeating: .onlyGroup) private var groups: [String]
    @Option(.flag("groups", "List their groups instead, with the size of each")) private var listsGroups: Bool

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        var listed = matching(vault.contents.entries)
        if listed.isEmpty, call.session.importFollowedBackups() { listed = matching(vault.contents.entries) }

        guard !listsGroups else { return printGroups(of: listed.map(\.element), call: call) }

        if listed.isEmpty {
            call.console.note(vault.contents.entries.isEmpty ? Advice.noAccounts : "No account matches.")
        }
        Self.print(listed.map(\.element), positions: listed.map { $0.offset + 1 }, call: call)
    }

    private func matching(_ entries: [Entry]) -> [(offset: Int, element: Account)] {
        let inGroups = entries.map(\.account).enumerated().filter { $0.element.isIn(anyOf: groups) }
        return AccountQuery(words.joined(separator: " ")).find(in: inGroups, by: .list) {
            AccountQuery.Target($0.element)
        }
    }

    /// Prints each group with its size. A size is what `--group` would find, so `Work` counts `Work/Servers` too.
    private func printGroups(of accounts: [Account], call: Call) {
        let spellings = Dictionary(accounts.flatMap(\.groups).map { ($0.folded, $0) }) { first, _ in first }
        let sizes = spellings.sorted { $0.key < $1.key }.map { _, name in
            (name: name, size: accounts.count { $0.isIn(anyOf: [name]) })
        }

        if sizes.isEmpty { call.console.note("There are no groups. `checkem edit ACCOUNT --group GROUP` makes one.") }
        guard !call.wantsJSON else {
            for (name, size) in sizes {
                call.console.print(json: [("group", .string(name)), ("accounts", JSON(size))])
            }
            return
        }

        let rows = sizes.map { [Styled($0.name.sanitized), Styled($0.size.counting("account"), .dim)] }
        call.console.print(lines: Table.lines([.label, .fixed], rows, display: call.console.display))
    }

    /// Prints accounts as a table or as JSON. Without `positions`, they are numbered from 1.
    static func print(_ accounts: [Account], positions: [Int]? = nil, call: Call) {
        guard !call.wantsJSON else { return accounts.map(\.json).forEach(call.console.print(json:)) }
        call.console.print(accounts: accounts, positions: positions ?? accounts.indices.map { $0 + 1 })
    }
}
