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
