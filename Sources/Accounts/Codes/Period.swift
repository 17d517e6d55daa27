/// How long each of an account's codes lasts. Periods are counted from the Unix epoch, as in RFC 6238.
package struct Period: Hashable, Comparable, Sendable {
    package static let secondsRange: ClosedRange<Int> = 1...86_400
    package static let usual: Period = Period(checkedSeconds: 30)

    package let seconds: Int

    package init(seconds: Int) throws(AccountError) {
        guard Self.secondsRange.contains(seconds) else { throw .unsupportedPeriod(seconds) }
        self.seconds = seconds
    }

    private init(checkedSeconds: Int) { seconds = checkedSeconds }

    package var duration: Duration { .seconds(seconds) }

    /// The number of the period that contains the moment, which is the counter for its code.
    package func step(containing moment: Moment) -> Int { max(0, moment.unixSeconds) / seconds }

    package func span(ofStep step: Int) -> Range<Moment> {
        Moment(unixSeconds: step * seconds)..<Moment(unixSeconds: (step + 1) * seconds)
    }

    package func span(containing moment: Moment) -> Range<Moment> { span(ofStep: step(containing: moment)) }

    package static func < (left: Period, right: Period) -> Bool { left.seconds < right.seconds }
}
