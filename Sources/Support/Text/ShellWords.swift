/// A line split with POSIX quoting. Nothing in it is ever expanded, but for a leading `~`.
package struct ShellWords: Equatable {
    /// What a backslash escapes inside double quotes. Before anything else, it stands for itself.
    private static let specialInDoubleQuotes: Set<Unicode.Scalar> = ["\"", "\\", "$", "`"]

    package private(set) var finished: [String] = []
    /// The word that the line ends in, unless it ends in a space.
    package private(set) var last: String?
    /// For each of the `finished` words, which of the line's scalars it was made from.
    package private(set) var places: [Range<Int>] = []
    /// How many scalars of the line come before `last`.
    package private(set) var lastStart: Int = 0
    package private(set) var openQuote: Unicode.Scalar?
    /// The offset in scalars of the first unquoted |, < or >. It is plain text here, but a real shell would redirect.
    package private(set) var firstRedirection: Int?
    private var isEscaping: Bool = false

    package init(_ line: String, home: String? = nil) {
        let scalars = Array(line.unicodeScalars)
        for (offset, scalar) in scalars.enumerated() {
            guard last == nil else {
                take(scalar, at: offset)
                continue
            }

            lastStart = offset
            let following = offset + 1 < scalars.count ? scalars[offset + 1] : nil
            // A label can start with #, so only one that stands alone starts a comment.
            if scalar == "#", following == " " { break }

            if scalar == "~", let home, following == nil || following == "/" || following == " " {
                last = home
            } else {
                take(scalar, at: offset)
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
        text.unicodeScalars.map { escaped($0, inside: quote) }.joined()
    }

    private static func escaped(_ scalar: Unicode.Scalar, inside quote: Unicode.Scalar?) -> String {
        switch (quote, scalar) {
        case ("'", "'"):
            return #"'\''"#
        case ("'", _):
            return String(scalar)
        case ("\"", "!"):
            // Inside the quotes, bash would either expand it or keep the backslash.
            return #""\!""#
        case ("\"", _):
            return specialInDoubleQuotes.contains(scalar) ? "\\\(scalar)" : String(scalar)
        default:
            let byte = UInt8(clamping: scalar.value)
            let isSafe = !scalar.isASCII || byte.isLetter || byte.isDigit || "_-+./:@,%=".utf8.contains(byte)
            return isSafe ? String(scalar) : "\\\(scalar)"
        }
    }

    private mutating func take(_ scalar: Unicode.Scalar, at offset: Int) {
        if isEscaping {
            isEscaping = false
            if openQuote != nil, !Self.specialInDoubleQuotes.contains(scalar) { last?.append("\\") }
            last?.unicodeScalars.append(scalar)
        } else if openQuote == nil, scalar == " " || scalar == "\t" || scalar == "\n" || scalar == "\r" {
            if let last {
                finished.append(last)
                places.append(lastStart..<offset)
            }
            last = nil
        } else {
            if last == nil { last = "" }
            if openQuote == nil, "|<>".unicodeScalars.contains(scalar) { firstRedirection = firstRedirection ?? offset }

            switch scalar {
            case "\\" where openQuote != "'": isEscaping = true
            case openQuote: openQuote = nil
            case "'" where openQuote == nil, "\"" where openQuote == nil: openQuote = scalar
            default: last?.unicodeScalars.append(scalar)
            }
        }
    }
}
