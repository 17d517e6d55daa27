import Basics

extension JSON {
    /// Moments are stored and sent as Unix seconds.
    package var moment: Moment? { integer.flatMap(Moment.init(validating:)) }

    /// Durations are whole seconds, and none is negative or past the limit.
    package var duration: Duration? { integer.map { min(max(.zero, .seconds($0)), DurationText.longest) } }

    package init(_ moment: Moment?) { self.init(moment?.unixSeconds) }

    package init(_ duration: Duration?) { self.init(duration?.wholeSeconds) }
}
