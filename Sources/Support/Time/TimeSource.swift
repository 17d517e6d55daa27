/// Where the time comes from. Tests bring their own.
package protocol TimeSource: Sendable {
    /// The wall clock, to the millisecond.
    var sinceEpoch: Duration { get }
    var uptime: Uptime { get }

    /// Sleeps for the duration, or until a signal arrives.
    func sleep(for duration: Duration)
}

extension TimeSource {
    package var now: Moment { Moment(unixSeconds: sinceEpoch.wholeSeconds) }

    package var untilNextSecond: Duration { .milliseconds(1000 - sinceEpoch.wholeMilliseconds % 1000) }
}

/// A reading of the clock that starts at boot. It counts suspended time and never jumps, so time-outs use it.
package struct Uptime: Comparable, Sendable {
    package let sinceBoot: Duration

    package init(sinceBoot: Duration) { self.sinceBoot = sinceBoot }

    package static func < (left: Uptime, right: Uptime) -> Bool { left.sinceBoot < right.sinceBoot }

    package static func + (uptime: Uptime, duration: Duration) -> Uptime {
        Uptime(sinceBoot: uptime.sinceBoot + duration)
    }

    package static func - (later: Uptime, earlier: Uptime) -> Duration { later.sinceBoot - earlier.sinceBoot }
}
