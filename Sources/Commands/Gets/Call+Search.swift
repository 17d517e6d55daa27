import Basics
import Drawing
import Game
import OneTimeCodes
import Patterns
import Platform
import VaultStore

/// What the commands that search for GETs share.
extension Call {
    /// The accounts that can have GETs, among those named, or all if none is. It says so when there are none.
    func searchableEntries(named queries: [String] = [], in contents: Contents) throws -> [Entry] {
        let ids = Set(try queries.map { try contents.entries.account($0).id })
        let chosen = contents.entries.filter { queries.isEmpty || ids.contains($0.id) }
        let entries = chosen.filter(\.generator.canGet)

        if entries.isEmpty {
            console.note(
                chosen.isEmpty
                    ? Advice.noAccounts : "Only time-based codes of six or more digits, with no offset, have GETs.")
        }
        return entries
    }

    /// Prints GETs as they are found, up to `limit` of those that are `wanted`. Returns how many it printed.
    func printGets(
        _ search: GetSearch, over span: Range<Moment>, limit: Int = .max, album: Album,
        wanted: (Find, Entry) -> Bool = { _, _ in true }
    ) throws -> Int {
        // Columns are sized for where the search will very probably end.
        let likelySpan = Odds(search.entries).likelyPart(of: span, toFind: limit, of: search.codes)
        let list = GetList(
            entries: search.entries, patterns: search.patterns, span: likelySpan, catalogue: album.catalogue,
            now: enteredAt, console: console, clock: clock)
        var count = 0

        try scan(over: span, list: list) { control in
            try search.run(over: span, control: control) { find, entry in
                guard wanted(find, entry) else { return true }

                let isNew = album.isNew(find)
                if wantsJSON {
                    console.print(json: album.catalogue.json(find, isNew: isNew))
                } else {
                    list.add(find, label: entry.label, isNew: isNew)
                }
                count += 1
                return count < limit
            }
        }
        return count
    }

    /// Runs a scan that shows its progress and stops on Ctrl-C.
    func scan<Value>(over span: Range<Moment>, list: GetList? = nil, _ body: (ScanControl) throws -> Value) throws
        -> Value
    {
        var progress = ScanProgress(span: span, console: console, clock: clock)
        let control = ScanControl(isCancelled: { Signals.isInterrupted }) { moment in
            try session.stopIfAskedToLock()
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
}
