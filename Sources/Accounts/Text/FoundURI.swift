/// A key URI or Google transfer code, lifted out of the quotes, brackets or link that it stood in.
struct FoundURI {
    let text: String
    /// Whether a closing quote or bracket shows where it ends.
    let hasMarkedEnd: Bool

    /// How a URI starts. A label or a note may hold an encoded URI, or mention Steam's scheme, so a line is searched
    /// for each kind only if it has none of the kinds before.
    private static let starts: [[[UInt8]]] = [
        ["otpauth://", "otpauth-migration://"], ["otpauth%3a", "otpauth-migration%3a"], ["steam://"],
    ].map { kind in kind.map { Array($0.utf8) } }
    private static let closers: [Character: Character] = [
        "\"": "\"", "'": "'", "`": "`", "<": ">", "(": ")", "[": "]", "“": "”", "‘": "’", "«": "»",
        ",": ",", ";": ";", "|": "|",
    ]
    private static let longestLink: Int = 4000

    /// Splits a line into its URIs and the text around them, in order.
    static func split(_ line: String) -> [LinePart] {
        let bytes = Array(line.utf8)
        let offsets = startOffsets(in: bytes)
        guard let first = offsets.first else { return [.text(line)] }

        var parts: [LinePart] = []
        var before = String(utf8: bytes[..<first])
        for (start, end) in zip(offsets, offsets.dropFirst() + [bytes.count]) {
            let lead = Lead(before)
            let (uri, rest) = lift(from: String(utf8: bytes[start..<end]), after: lead)
            if !lead.text.isEmpty { parts.append(.text(lead.text)) }
            parts.append(.uri(uri))
            before = rest
        }
        return parts + (before.isEmpty ? [] : [.text(before)])
    }

    /// What stands before a URI on its line.
    private struct Lead {
        /// The text before the URI, without the start of any link that holds it.
        let text: String
        let opener: Character?
        let isInLink: Bool

        init(_ before: String) {
            let lowercase = before.lowercased()
            let prefix = ["apple-", "qr-code:"].first(where: lowercase.hasSuffix) ?? ""
            let lead = before.dropLast(prefix.count)

            let word = lead.suffix(FoundURI.longestLink).reversed().prefix {
                !$0.isWhitespace && !"\"'<>([`".contains($0)
            }
            isInLink = String(word.reversed()).contains(text: "://")
            text = String(lead.dropLast(isInLink ? word.count : 0))
            opener = text.last
        }
    }

    private static func startOffsets(in bytes: [UInt8]) -> [Int] {
        for kind in starts {
            let initial = kind.first?.first
            let offsets = bytes.indices.filter { index in
                bytes[index] | 0x20 == initial
                    && kind.contains { bytes[index...].prefix($0.count).lazy.map { $0 | 0x20 }.elementsEqual($0) }
            }
            if !offsets.isEmpty { return offsets }
        }
        return []
    }

    private static func lift(from text: String, after lead: Lead) -> (uri: FoundURI, rest: String) {
        let end = endOfURI(in: text, opener: lead.opener)
        if let space = startOfProse(in: text[..<end]) {
            return (FoundURI(text: String(text[..<space]), hasMarkedEnd: false), String(text[space...]))
        }
        let inside = text[..<end].withoutFinal(",; \t\r\n")

        // A tag or a cell's edge may as well have broken into the URI as ended it.
        let isMarked = end < text.endIndex && !"<\t,;|".contains(text[end])
        let uri = FoundURI(text: unwrapped(inside, isInLink: lead.isInLink), hasMarkedEnd: isMarked)
        return (uri, String(text[end...].dropFirst(isMarked ? 1 : 0)))
    }

    /// The space after which a sentence or a comment goes on. Words about the codes are left on, to be refused.
    private static func startOfProse(in text: Substring) -> String.Index? {
        guard text.utf8.contains(0x20), let space = text.drop(while: { $0 != "?" }).firstIndex(of: " ") else {
            return nil
        }

        let prose = text[space...].lowercased()
        let isAboutCodes = ["=", "digit", "period", "second", "counter", "sha2", "sha5", "sha-"].contains(
            where: prose.contains(text:))
        return !isAboutCodes && FoundURI(text: String(text[..<space]), hasMarkedEnd: false).endsDistinctly ? space : nil
    }

    /// Finds a tab, a tag, or whatever closes `opener`. The label can hold the same marks, so the search starts at the
    /// parameters.
    private static func endOfURI(in text: String, opener: Character?) -> String.Index {
        let closer = opener.flatMap { closers[$0] }
        guard closer != nil || text.utf8.contains(where: "\t<".utf8.contains) else { return text.endIndex }

        var depth = 0
        let parameters = text.contains(text: "?") ? text.drop { $0 != "?" } : text[...]
        for index in parameters.indices {
            let character = text[index]
            let isApostrophe = "'’".contains(character) && text[index...].dropFirst().first?.isLetter == true
            if character == "\t" || character == "<" { return index }
            if character == closer, depth == 0, !isApostrophe { return index }

            if opener != closer, character == opener { depth += 1 }
            if opener != closer, character == closer { depth -= 1 }
        }
        return text.endIndex
    }

    /// Undoes the percent-encoding of a link that the URI is a parameter of.
    private static func unwrapped(_ text: String, isInLink: Bool) -> String {
        let (value, others) = text.cut(at: "&") ?? (text, "")
        let hasPlainQuery =
            text.contains(text: "?") && (value.contains(text: "=") || text.lowercased().contains(text: "secret="))
        guard !hasPlainQuery, value.lowercased().contains(text: "%3d") else { return text }

        // The link's other parameters are its own, unless a careless page left some of the URI's among them.
        let strays = others.components(separatedBy: "&").filter { Query.ownParameter(inside: $0)?.before == "" }
        let decoded = (isInLink ? value.replacingOccurrences(of: "+", with: " ") : value).percentDecoded
        return ([decoded] + strays).joined(separator: "&")
    }
}

/// A stretch of one line.
enum LinePart {
    case uri(FoundURI)
    case text(String)
}
