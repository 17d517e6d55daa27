import Libc

/// The source of time, which tests replace.
package protocol TimeSource: Sendable {
    /// Wall time, since the Unix epoch.
    var milliseconds: Int { get }
    /// Milliseconds since boot. It counts suspended time and never jumps, so time-outs use it.
    var uptime: Int { get }
    /// Returns early when a signal arrives.
    func sleep(milliseconds: Int)
}

extension TimeSource {
    /// Whole seconds since the Unix epoch.
    package var now: Int { milliseconds / 1000 }
    package var millisecondsToNextSecond: Int { 1000 - milliseconds % 1000 }
}

package struct SystemClock: TimeSource {
    package init() {}

    package var milliseconds: Int { read(CLOCK_REALTIME) }
    package var uptime: Int { read(Linux.uptimeClock) }

    package func sleep(milliseconds: Int) { poll(nil, 0, Int32(clamping: max(0, milliseconds))) }

    private func read(_ clock: clockid_t) -> Int {
        var time = timespec()
        clock_gettime(clock, &time)
        return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
    }
}
