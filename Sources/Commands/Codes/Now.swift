import Terminal

/// Prints the code board once.
struct Now: Command {
    static let about: About = About(
        "now", topic: .codes, summary: "Show the current codes",
        details: """
            Shows each code with its countdown and any GET, and the next code too when under 5 seconds are left. It \
            never advances an HOTP counter.
            """,
        examples: ["now", "now github fastmail", "now --at 2027-01-09T04:51:30Z"])

    @Argument("ACCOUNT", suggesting: .accounts(.present, wordsJoin: false)) private var queries: [String]
    @Option(repeating: .onlyGroup) private var groups: [String]
    @Option(.at) private var time: GivenTime?

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let entries = try call.session.accounts(queries, inGroups: groups, of: vault)
        let contents = vault.contents
        let moment = try time?.moment(from: call.host.clock.now) ?? call.host.clock.now

        if time?.dependsOnClock ?? true { try call.session.checkClock() }
        if entries.isEmpty { call.console.note(Advice.noAccounts) }

        if call.wantsJSON {
            for entry in entries {
                call.console.print(json: contents.catalogue.json(entry, code: entry.generator.code(at: moment)))
            }
        } else {
            let invitation = time == nil ? call.console.advice("Type `checkem collect`.") : nil
            let board = CodeBoard(
                game: contents.game, time: moment, display: call.console.display, invitation: invitation)
            let isForPerson = call.console.display.terminal != nil
            call.console.print(lines: isForPerson ? board.compactLines(for: entries) : board.lines(for: entries))
        }
    }
}
