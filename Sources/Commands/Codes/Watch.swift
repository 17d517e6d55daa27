import Shell
import Terminal

/// Runs a `LiveView` on the whole screen.
struct Watch: Command {
    static let about: About = About(
        "watch", topic: .codes, summary: "Show the codes live",
        details: """
            The arrows, j, k, Page Up and Page Down select an account, and Enter copies its code. Press / to search as \
            in `pick`, c to collect, and q to leave. It locks like the shell does.
            """,
        examples: ["watch", "watch github"])

    let keepsVaultOpen: Bool = true

    @Argument("ACCOUNT", suggesting: .accounts(.present, wordsJoin: false)) private var queries: [String]
    @Option(repeating: .onlyGroup) private var groups: [String]

    func run(_ call: Call) throws {
        guard let keyboard = Terminal(call.host.input), let screen = call.console.display.terminal,
            call.console.display.canRedraw
        else {
            throw Failure("`watch` needs a terminal that can redraw itself", remedy: "use `checkem now` instead")
        }

        let vault = try call.session.open()
        let chosen = try call.session.accounts(queries, inGroups: groups, of: vault)
        try call.session.checkClock()
        guard !chosen.isEmpty else { return call.console.note(Advice.noAccounts) }
        call.session.settle()

        let ids = queries.isEmpty && groups.isEmpty ? nil : Set(chosen.map(\.id))
        var view = LiveView(call.session, vault: vault, ids: ids)
        let farewell = try screen.withFullScreen { try view.run(keyboard: keyboard.descriptor, screen: screen) }

        if let farewell { call.console.note(farewell) }
    }
}
