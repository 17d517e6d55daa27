import CPlatform
import Glibc

/// The machine's own clocks.
package struct SystemClock: TimeSource {
    package init() {}

    package var sinceEpoch: Duration { read(CLOCK_REALTIME) }
    package var uptime: Uptime { Uptime(sinceBoot: read(CLOCK_BOOTTIME)) }

    package func sleep(for duration: Duration) { _ = Poll.wait([], for: duration) }

    private func read(_ clock: clockid_t) -> Duration {
        var time = timespec()
        clock_gettime(clock, &time)
        return .milliseconds(time.tv_sec * 1000 + time.tv_nsec / 1_000_000)
    }
}

/// When a wait for another process ends, by the real clock unless another is given.
package struct Deadline: Sendable {
    private let end: Uptime
    private let clock: any TimeSource

    package init(in duration: Duration) { self.init(in: duration, on: SystemClock()) }

    package init(in duration: Duration, on clock: any TimeSource) {
        end = clock.uptime + duration
        self.clock = clock
    }

    package var remaining: Duration { max(.zero, end - clock.uptime) }
    package var hasPassed: Bool { remaining == .zero }
}
