import Failures
import Text

/// A line split with POSIX quoting. Nothing in it is ever expanded, but for a leading `~`.
package struct ShellWords: Equatable {
    package private(set) var finished: [String] = []
    /// The word that the line ends in, unless it ends in a space.
    package private(set) var last: String?
    /// How many scalars of the line come before `last`.
    package private(set) var lastStart: Int = 0
    package private(set) var openQuote: Unicode.Scalar?
    private var isEscaping: Bool = false

    package init(_ line: String, home: String? = nil) {
        let scalars = Array(line.unicodeScalars)
        for (offset, scalar) in scalars.enumerated() {
            if last == nil { lastStart = offset }
            // A label can start with #, so only one that stands alone starts a comment.
            if last == nil, scalar == "#", offset + 1 < scalars.count, scalars[offset + 1] == " " { break }

            let following = offset + 1 < scalars.count ? scalars[offset + 1] : " "
            if last == nil, scalar == "~", let home, following == "/" || following == " " {
                last = home
            } else {
                take(scalar)
            }
        }
        if last == nil { lastStart = scalars.count }
    }

    /// All the words of a line that has been entered.
    package func complete() throws(Failure) -> [String] {
        guard openQuote == nil, !isEscaping else {
            throw .usage(
                openQuote.map { "the line has a \($0) that is never closed" } ?? "the line ends in a backslash",
                remedy: "close it, or put a backslash before it")
        }
        return finished + (last.map { [$0] } ?? [])
    }

    /// The text as it has to be typed inside the given quote, or outside any.
    package static func escaped(_ text: String, inside quote: Unicode.Scalar?) -> String {
        text.unicodeScalars.map { scalar in
            switch quote {
            case "'": return scalar == "'" ? #"'\''"# : String(scalar)
            case "\"" where scalar == "!": return #""\!""#
            case "\"": return (#""\$`"#.unicodeScalars.contains(scalar) ? "\\" : "") + String(scalar)
            default:
                let byte = UInt8(clamping: scalar.value)
                let isSafe = !scalar.isASCII || byte.isLetter || byte.isDigit || "_-+./:@,%=".utf8.contains(byte)
                return (isSafe ? "" : "\\") + String(scalar)
            }
        }.joined()
    }

    private mutating func take(_ scalar: Unicode.Scalar) {
        if isEscaping {
            isEscaping = false
            if openQuote != nil, !#""\$`"#.unicodeScalars.contains(scalar) { last?.append("\\") }
            last?.unicodeScalars.append(scalar)
        } else if openQuote == nil, scalar == " " || scalar == "\t" || scalar == "\n" || scalar == "\r" {
            if let last { finished.append(last) }
            last = nil
        } else {
            if last == nil { last = "" }
            switch scalar {
            case "\\" where openQuote != "'": isEscaping = true
            case openQuote: openQuote = nil
            case "'" where openQuote == nil, "\"" where openQuote == nil: openQuote = scalar
            default: last?.unicodeScalars.append(scalar)
            }
        }
    }
}
