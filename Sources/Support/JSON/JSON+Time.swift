extension JSON {
    /// The value as a moment, which is stored and sent as Unix seconds.
    package var moment: Moment? { integer.flatMap(Moment.init(validating:)) }

    /// The value as a duration in whole seconds, clamped between zero and `DurationText.longest`.
    package var duration: Duration? { integer.map { min(max(.zero, .seconds($0)), DurationText.longest) } }

    package init(_ moment: Moment?) { self.init(moment?.unixSeconds) }

    package init(_ duration: Duration?) { self.init(duration?.wholeSeconds) }
}
