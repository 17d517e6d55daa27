import Failures
import Text

/// Lengths of time in seconds, as users type and read them.
package enum DurationText {
    package static let day: Int = 86_400
    package static let year: Int = 365 * day
    package static let longest: Int = 1000 * year

    private static let units: [(symbol: Character, name: String, seconds: Int)] = [
        ("y", "year", year), ("w", "week", 7 * day), ("d", "day", day), ("h", "hour", 3600), ("m", "minute", 60),
        ("s", "second", 1),
    ]

    /// Reads a number and a unit, as in 90s or 1.5h.
    package static func parse(_ text: String) throws(Failure) -> Int {
        let typed = text.trimmed.lowercased()
        let number = typed.dropLast().trimmed
        guard let unit = units.first(where: { $0.symbol == typed.last }),
            number.components(separatedBy: ".").allSatisfy(\.isDigits), let amount = Double(number)
        else {
            throw .usage(
                "\(text.echoed) is not a duration", remedy: "write a number and s, m, h, d, w or y, as in 90s or 2w")
        }
        let seconds = (amount * Double(unit.seconds)).rounded()
        guard seconds <= Double(longest) else {
            throw .usage("\(text.echoed) is past the limit of 1,000 years", remedy: "choose 1000y or less")
        }
        return Int(seconds)
    }

    /// The shortest text that `parse` reads back exactly.
    package static func exact(_ seconds: Int) -> String {
        guard seconds > 0, let unit = units.first(where: { seconds % $0.seconds == 0 }) else { return "0s" }
        return "\(seconds / unit.seconds)\(unit.symbol)"
    }

    /// As in "15 days".
    package static func rough(_ seconds: Double) -> String {
        let unit = units.first { $0.symbol != "w" && seconds >= 2 * Double($0.seconds) }
        return Int((seconds / Double(unit?.seconds ?? 1)).rounded()).counting(unit?.name ?? "second")
    }
}
