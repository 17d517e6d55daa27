import Drawing
import OneTimeCodes
import Platform
import Time
import VaultStore

extension Command {
    static let now: Command = Command(
        name: "now", topic: .codes, summary: "Show the current codes",
        details: """
            Shows each code with its countdown and any GET, and the next code too when under 5 seconds are left. It \
            never advances an HOTP counter.
            """,
        arguments: [Argument("ACCOUNT", .any, suggesting: .account)], options: [.at],
        examples: ["now", "now github fastmail", "now --at 2027-01-09T04:51:30Z"]
    ) { call in
        let at = try call.time("at")
        let contents = try call.openVault().contents
        let entries = try contents.entries.accounts(call.arguments)
        let time = at ?? call.clock.now
        call.session.housekeeping.warnIfClockWentBack(since: contents, console: call.console)
        if entries.isEmpty { call.console.note(Advice.noAccounts) }
        guard call.wantsJSON else {
            let invitation = at == nil ? call.console.advice("Type `checkem collect`.") : nil
            return call.console.print(
                lines: try CodeBoard(game: contents.game, time: time, display: call.display, invitation: invitation)
                    .lines(
                        for: entries))
        }
        for entry in entries {
            call.console.print(
                json: contents.catalogue.json(account: entry.label.text, code: try entry.generator.code(at: time)))
        }
    }
}

extension Option {
    static let at: Option = Option("at", "TIME", "Use this time instead of the present")
}
