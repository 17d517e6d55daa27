/// The `name=value` pairs after a URI's `?`, split but not yet decoded.
package struct Query {
    /// One `name=value`, as it was written.
    package struct Pair {
        let rawName: String
        /// The value, still encoded, or nil when there is no `=`.
        package var rawValue: String?

        /// The name as it is kept for the next app, without the `amp;` that an `&` leaves when it is escaped twice.
        var name: String { Query.decode(rawName).components(separatedBy: ";").last?.trimmed ?? "" }

        /// The name as it is compared. Spaces get into it where a line was wrapped.
        package var plainName: String { name.lowercased().filter { !$0.isWhitespace } }

        var value: String { Query.decode(rawValue ?? "") }
    }

    /// The parameters that checkem understands.
    static let ownNames: [String] = [
        "secret", "issuer", "algorithm", "digits", "period", "counter", "encoder", "steam",
    ]
    private static let mostPairs: Int = 100

    package var pairs: [Pair]

    package init(_ text: String) throws(AccountError) {
        let pieces = Self.withAmpersands(text).components(separatedBy: "&", atMost: Self.mostPairs + 1)
        guard pieces.count <= Self.mostPairs else { throw .uriTooLong }

        pairs = pieces.filter { !$0.isEmpty }.map { piece in
            guard let (name, value) = piece.cut(at: "=") else { return Pair(rawName: piece, rawValue: nil) }
            return Pair(rawName: name, rawValue: value)
        }
    }

    /// Whether the query is quoted-printable. Raw mail writes each `=` as `=3D`, and "3D" is valid Base32.
    var isQuotedPrintable: Bool {
        let values = pairs.compactMap(\.rawValue).filter { !$0.isEmpty }
        guard let first = values.first, values.allSatisfy({ $0.hasPrefix("3D") }) else { return false }
        // One key in 1,024 really starts that way.
        let layout = KeyLayout(Self.decode(first))
        let mayBeWhole = layout.groups.count > 1 || !KeyLayout.usualLengths.contains(layout.symbols.count - 2)
        return values.count > 1 || !(layout.hasUsualLength || (layout.isExactEncoding && mayBeWhole))
    }

    /// A parameter that lost its separator, with the text on each side of `name=`.
    struct InnerParameter {
        let before: String
        let name: String
        let after: String
    }

    /// The first of our own parameters that is written inside the text, as `period` is in `Fernperiod=30`.
    static func ownParameter(inside text: String) -> InnerParameter? {
        let bytes = Array(text.utf8)

        for equals in bytes.indices where bytes[equals] == UInt8(ascii: "=") {
            let ending = String(utf8: bytes[..<equals].suffix(9)).lowercased()
            guard let name = ownNames.first(where: { ending.utf8.reversed().starts(with: $0.utf8.reversed()) }) else {
                continue
            }

            return InnerParameter(
                before: String(utf8: bytes[..<(equals - name.utf8.count)]), name: name,
                after: String(utf8: bytes[(equals + 1)...]))
        }
        return nil
    }

    private static func decode(_ text: String) -> String {
        text.replacingOccurrences(of: "+", with: " ").percentDecoded
    }

    /// The query with `&` between all its parameters. People and old programs also write `;`, or a second `?`.
    private static func withAmpersands(_ text: String) -> String {
        var bytes = Array(text.utf8)
        // Inside a link to a logo, they are that link's own.
        var isInLink = false

        for index in bytes.indices {
            if bytes[index] == UInt8(ascii: "&") { isInLink = false }
            if bytes[index] == UInt8(ascii: "/") { isInLink = true }
            guard !isInLink, ";?".utf8.contains(bytes[index]) else { continue }

            let following = String(utf8: bytes[(index + 1)...].prefix(10)).lowercased()
            if ownNames.contains(where: { following.hasPrefix($0 + "=") }) { bytes[index] = UInt8(ascii: "&") }
        }
        return String(utf8: bytes)
    }
}

extension String {
    /// Whether a key URI's parameter, such as `digits=`, stands anywhere in the text.
    package var holdsURIParameter: Bool { Query.ownParameter(inside: percentDecoded) != nil }
}
