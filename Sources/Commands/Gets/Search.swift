import Lookahead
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
    func scan<Value>(
        _ entries: [Entry], over span: Range<Moment>,
        _ body: (Scanner, _ reached: (Moment) throws -> Void) throws -> Value
    ) throws -> Value {
        var progress = ScanProgress(span: span, call: self)
        defer { console.progress(nil) }
        let scanner = Scanner(entries.map(\.generator), isCancelled: { Signals.isInterrupted })
        func run() throws -> Value {
            try Signals.catchingInterrupts { try body(scanner) { try progress.reached($0) } }
        }
        // In a pipeline, a pager may be setting the terminal's modes too.
        guard let terminal = display.terminal else { return try run() }
        return try terminal.withoutEcho(run)
    }

    /// Streams each GET under the first of `patterns` that it matches, until `found` returns false.
    func search(
        _ entries: [Entry], for patterns: [Pattern], over span: Range<Moment>, into list: GetList? = nil,
        found: (Find, Entry) throws -> Bool
    )
        throws
    {
        guard !patterns.isEmpty else { return }
        defer { list?.finish() }
        try scan(entries, over: span) { scanner, reached in
            try scanner.scan(span, for: Bitmap(patterns)) { time in
                list?.printHeldRowsIfDue()
                try reached(time)
            } found: { hit in
                guard let tail = Tail(hit.code.text), let pattern = patterns.first(where: { $0.matches(tail) }) else {
                    return true
                }
                return try found(
                    Find(entry: entries[hit.account], code: hit.code, pattern: pattern.name), entries[hit.account])
            }
        }
    }

}
