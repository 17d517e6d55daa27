/// Sends a scan's results on as they come, and shows how far it has got once it has taken a while.
package struct ScanProgress {
    private let console: Console
    private let clock: any TimeSource
    private let span: Range<Moment>
    private var nextUpdate: Uptime

    package init(span: Range<Moment>, console: Console, clock: any TimeSource) {
        self.console = console
        self.clock = clock
        self.span = span
        nextUpdate = clock.uptime + .milliseconds(300)
    }

    package mutating func reached(_ time: Moment) throws {
        try console.flush()
        guard clock.uptime >= nextUpdate else { return }
        nextUpdate = clock.uptime + .milliseconds(100)
        let done = time - span.lowerBound
        let bar = console.messageDisplay.bar(done / span.duration, .good)
        console.progress(" " + bar + Styled(" searched \(DurationText.rough(done)); Ctrl-C stops", .dim))
    }
}
