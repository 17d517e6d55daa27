/// A time as the user gave it, which may be counted from the present.
package enum GivenTime: Equatable, Sendable {
    case at(Moment)
    /// An offset from the present, negative for the past.
    case fromNow(Duration)

    /// Reads `+DURATION`, `-DURATION`, or whatever `TimeText` does.
    package init(parsing text: String) throws(Failure) {
        let isRelative = text.trimmed.hasPrefix("+") || text.trimmed.hasPrefix("-")
        self = isRelative ? .fromNow(try DurationText.parseSigned(text)) : .at(try TimeText.parse(text))
    }

    package var dependsOnClock: Bool { if case .fromNow = self { true } else { false } }

    package func moment(from now: Moment) throws(Failure) -> Moment {
        switch self {
        case .at(let moment):
            return moment
        case .fromNow(let distance):
            guard (Moment.epoch...Moment.latest).contains(now + distance) else {
                throw .usage(
                    "\(DurationText.signed(distance)) is out of range",
                    remedy: "choose a time in the years 1970 to 9999")
            }
            return now + distance
        }
    }
}
