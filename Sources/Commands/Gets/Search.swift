import Drawing
import Game
import OneTimeCodes
import Patterns
import Platform
import Time
import VaultStore

extension Option {
    static let account: Option = Option(
        "account", "ACCOUNT", suggesting: .account, "Look at this account only; may be repeated")
    static let from: Option = Option("from", "TIME", "Start here instead of the present")

    static func within(_ help: String) -> Option { Option("within", "DURATION", suggesting: .duration, help) }
}

extension Call {
    /// The accounts chosen by `--account` that can have GETs. It says so when there are none.
    func searchableEntries(in contents: Contents) throws -> [Entry] {
        let chosen = Set(
            try invocation.options["account"]?.map { try contents.entries.account($0).id } ?? contents.entries.map(\.id)
        )
        let entries = contents.entries.filter { chosen.contains($0.id) && $0.generator.canGet }
        if entries.isEmpty {
            console.note(chosen.isEmpty ? Advice.noAccounts : "Only time-based codes of six or more digits have GETs.")
        }
        return entries
    }

    /// Runs a scan that shows its progress and stops on Ctrl-C.
    func scan<Value>(over span: Range<Moment>, list: GetList? = nil, _ body: (ScanControl) throws -> Value) throws
        -> Value
    {
        var progress = ScanProgress(span: span, console: console, clock: clock)
        let control = ScanControl(isCancelled: { Signals.isInterrupted }) { moment in
            list?.printHeldRowsIfDue()
            try progress.reached(moment)
        }
        defer {
            console.progress(nil)
            list?.finish()
        }

        // In a pipeline, a pager may be setting the terminal's modes too.
        guard let terminal = display.terminal else { return try Signals.catchingInterrupts { try body(control) } }
        return try terminal.withoutEcho { try Signals.catchingInterrupts { try body(control) } }
    }

    func search(
        _ entries: [Entry], for patterns: [Pattern], over span: Range<Moment>, into list: GetList,
        found: (Find, Entry) throws -> Bool
    ) throws {
        try scan(over: span, list: list) {
            try GetSearch(in: entries, for: patterns).run(over: span, control: $0, found: found)
        }
    }
}
