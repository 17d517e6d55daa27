/// A second on the wall clock.
package struct Moment: Hashable, Comparable, Sendable, BitwiseCopyable {
    package static let epoch: Moment = Moment(unixSeconds: 0)
    /// The last second of the year 9999, past which RFC 3339 cannot write.
    package static let latest: Moment = Moment(unixSeconds: 253_402_300_799)

    package let unixSeconds: Int

    package init(unixSeconds: Int) { self.unixSeconds = unixSeconds }

    /// Creates a moment from an untrusted number.
    /// Fails outside the years 1970 to 9999, so that arithmetic cannot overflow.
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
    /// The range from `start` for `duration`, cut off at `Moment.latest`.
    package init(from start: Moment, lasting duration: Duration) {
        self = start..<Swift.min(start + duration, Moment.latest + .seconds(1))
    }

    package var duration: Duration { upperBound - lowerBound }
}

extension Duration {
    package static func minutes(_ count: Int) -> Duration { .seconds(count * 60) }

    package static func hours(_ count: Int) -> Duration { .seconds(count * 3600) }

    package static func days(_ count: Int) -> Duration { .seconds(count * 86_400) }

    /// A number of 365-day years.
    package static func years(_ count: Int) -> Duration { .days(count * 365) }

    package var wholeSeconds: Int { Int(components.seconds) }

    package var wholeMilliseconds: Int {
        let parts = components
        return Int(parts.seconds) * 1000 + Int(parts.attoseconds / 1_000_000_000_000_000)
    }

    /// The duration rounded up to whole seconds, as a countdown shows it.
    package var roundedUpToSeconds: Duration { .seconds((wholeMilliseconds + 999) / 1000) }
}
