import Game
import Terminal

/// A search for GETs that shows its progress, and stops on Ctrl-C or when the vault is locked.
package struct VisibleScan {
    package var showing: GetList.Showing = .faceUp
    private let session: Session
    private var console: Console { session.console }

    package init(_ session: Session) { self.session = session }

    /// Prints GETs as they are found, up to `limit` of those that are `wanted`. Returns how many it found, and any
    /// lines that were withheld.
    package func printGets(
        of search: GetSearch, over span: Range<Moment>, limit: Int = .max, album: Album, now: Moment, asJSON: Bool,
        wanted: (Find, Entry) -> Bool = { _, _ in true }
    ) throws -> (count: Int, withheld: [Styled]) {
        // Columns are sized for where the search will very probably end.
        let likelySpan = Odds(search.entries).likelyPart(of: span, toFind: limit, in: search)
        let list = GetList(
            entries: search.entries, patterns: search.patterns, span: likelySpan, showing: showing,
            catalogue: album.catalogue, now: now,
            console: console, clock: session.host.clock)
        var count = 0

        try run(over: span, list: list) { control in
            try search.run(over: span, control: control) { find, entry in
                guard wanted(find, entry) else { return true }

                let isNew = album.isNew(find)
                if asJSON {
                    console.print(json: album.catalogue.json(find, isNew: isNew))
                } else {
                    list.add(find, label: entry.label, isNew: isNew)
                }
                count += 1
                return count < limit
            }
        }
        return (count, showing == .withheld ? list.lines : [])
    }

    package func run<Value>(over span: Range<Moment>, list: GetList? = nil, _ body: (ScanControl) throws -> Value)
        throws
        -> Value
    {
        var progress = ScanProgress(span: span, console: console, clock: session.host.clock)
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
        guard let terminal = console.display.terminal else {
            return try Signals.catchingInterrupts { try body(control) }
        }
        return try terminal.withoutEcho { try Signals.catchingInterrupts { try body(control) } }
    }
}
