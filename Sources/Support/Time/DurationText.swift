/// Lengths of time, as users type and read them.
package enum DurationText {
    /// A letter that may follow a number, and the time that it stands for.
    private struct Unit {
        let symbol: Character
        let name: String
        let seconds: Int
    }

    package static let longest: Duration = .years(1000)

    /// The units, longest first.
    private static let units: [Unit] = [
        Unit(symbol: "y", name: "year", seconds: 365 * 86_400),
        Unit(symbol: "w", name: "week", seconds: 7 * 86_400),
        Unit(symbol: "d", name: "day", seconds: 86_400),
        Unit(symbol: "h", name: "hour", seconds: 3600),
        Unit(symbol: "m", name: "minute", seconds: 60),
        Unit(symbol: "s", name: "second", seconds: 1),
    ]

    /// Reads a number and a unit, as in 90s or 1.5h.
    package static func parse(_ text: String) throws(Failure) -> Duration {
        let typed = text.trimmed.lowercased()
        let number = typed.dropLast().trimmed
        guard let unit = units.first(where: { $0.symbol == typed.last }),
            number.components(separatedBy: ".").allSatisfy(\.isDigits), let amount = Double(number)
        else {
            throw .usage(
                "\(text.quotedForError) is not a duration",
                remedy: "write a number and s, m, h, d, w or y, as in 90s or 2w")
        }

        let seconds = (amount * Double(unit.seconds)).rounded()
        guard seconds <= Double(longest.wholeSeconds) else {
            throw .usage("\(text.quotedForError) is past the limit of 1,000 years", remedy: "choose 1000y or less")
        }
        return .seconds(Int(seconds))
    }

    /// Reads a duration with a sign, as in -2m or +90s. The plus may be left out, and so may the unit of 0.
    package static func parseSigned(_ text: String) throws(Failure) -> Duration {
        let typed = text.trimmed
        let magnitude = typed.after(prefix: "-") ?? typed.after(prefix: "+") ?? typed

        let duration = magnitude == "0" ? .zero : try parse(magnitude)
        return typed.hasPrefix("-") ? .zero - duration : duration
    }

    package static func signed(_ duration: Duration) -> String {
        duration < .zero ? "-" + exact(.zero - duration) : "+" + exact(duration)
    }

    /// The shortest text that `parse` reads back exactly.
    package static func exact(_ duration: Duration) -> String {
        let seconds = duration.wholeSeconds
        guard seconds > 0, let unit = units.first(where: { seconds % $0.seconds == 0 }) else { return "0s" }
        return "\(seconds / unit.seconds)\(unit.symbol)"
    }

    /// The duration rounded to one unit, as in "15 days".
    package static func rough(_ duration: Duration) -> String {
        let seconds = duration / .seconds(1)
        let unit = units.first { $0.symbol != "w" && seconds >= 2 * Double($0.seconds) }
        return Int((seconds / Double(unit?.seconds ?? 1)).rounded()).counting(unit?.name ?? "second")
    }
}
