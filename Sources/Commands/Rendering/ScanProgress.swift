import Platform
import Time

/// Sends a scan's results on as they come, and shows how far it has got once it has taken a while.
struct ScanProgress {
    private let call: Call
    private let span: Range<Moment>
    private var nextUpdate: Uptime

    init(span: Range<Moment>, call: Call) {
        self.call = call
        self.span = span
        nextUpdate = call.clock.uptime + .milliseconds(300)
    }

    mutating func reached(_ time: Moment) throws {
        try call.console.flush()
        guard call.clock.uptime >= nextUpdate else { return }
        nextUpdate = call.clock.uptime + .milliseconds(100)
        let done = time - span.lowerBound
        let bar = call.console.messageDisplay.bar(done / span.duration, .good)
        call.console.progress(" " + bar + Styled(" searched \(DurationText.rough(done)); Ctrl-C stops", .dim))
    }
}
