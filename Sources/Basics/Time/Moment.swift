/// A second on the wall clock.
package struct Moment: Hashable, Comparable, Sendable, BitwiseCopyable {
    package static let epoch: Moment = Moment(unixSeconds: 0)
    /// The last second of the year 9999, past which RFC 3339 cannot write.
    package static let latest: Moment = Moment(unixSeconds: 253_402_300_799)

    package let unixSeconds: Int

    package init(unixSeconds: Int) { self.unixSeconds = unixSeconds }

    /// For a number from outside. Nil unless it lies in the years 1970 to 9999, where no arithmetic on it overflows.
    package init?(validating unixSeconds: Int) {
        guard (0...Self.latest.unixSeconds).contains(unixSeconds) else { return nil }
        self.unixSeconds = unixSeconds
    }

    package var sinceEpoch: Duration { .seconds(unixSeconds) }

    package static func < (left: Moment, right: Moment) -> Bool { left.unixSeconds < right.unixSeconds }

    package static func + (moment: Moment, duration: Duration) -> Moment {
        Moment(unixSeconds: moment.unixSeconds + duration.wholeSeconds)
    }

    package static func - (moment: Moment, duration: Duration) -> Moment {
        Moment(unixSeconds: moment.unixSeconds - duration.wholeSeconds)
    }

    package static func - (later: Moment, earlier: Moment) -> Duration {
        .seconds(later.unixSeconds - earlier.unixSeconds)
    }
}

extension Range<Moment> {
    /// From a moment, for a duration, and no further than `Moment.latest`.
    package init(from start: Moment, lasting duration: Duration) {
        self = start..<Swift.min(start + duration, Moment.latest + .seconds(1))
    }

    package var duration: Duration { upperBound - lowerBound }
}
