import Platform
import Time

/// Sends a scan's results on as they come, and shows how far it has got once it has taken a while.
struct ScanProgress {
    private let call: Call
    private let span: Range<Int>
    private var nextUpdate: Int

    init(span: Range<Int>, call: Call) {
        self.call = call
        self.span = span
        nextUpdate = call.clock.uptime + 300
    }

    mutating func reached(_ time: Int) throws {
        try call.console.flush()
        guard call.clock.uptime >= nextUpdate else { return }
        nextUpdate = call.clock.uptime + 100
        let done = Double(time - span.lowerBound)
        let bar = call.console.messageDisplay.bar(done / Double(span.count), .good)
        call.console.progress(" " + bar + Styled(" searched \(DurationText.rough(done)); Ctrl-C stops", .dim))
    }
}
