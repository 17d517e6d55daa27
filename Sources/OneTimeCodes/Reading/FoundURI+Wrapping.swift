import Text

extension FoundURI {
    /// What more could have followed, had the line not ended.
    private enum Ending {
        /// Only another parameter.
        case whole
        /// More digits.
        case number
        /// More of this key.
        case key(String)
        /// Anything.
        case open
    }

    /// Whether the text that comes next could be the rest of this URI, cut off by a mail program or a narrow window.
    ///
    /// `isAdjacent` is false when a blank line lies between, or when the text leads up to another URI.
    func mayContinue(in following: String, isAdjacent: Bool) -> Bool {
        let plain = following.withoutTags.drop { $0.isWhitespace || ">,;|".contains($0) }
        let word = plain.prefix { !$0.isWhitespace }
        if String(plain).holdsURIParameter { return true }
        if hasMarkedEnd || word.isEmpty { return false }
        if word.hasPrefix("&") || word.hasPrefix("%") || word.cut(at: "&")?.after.includes("=") == true { return true }

        switch ending {
        case .whole:
            return false
        case .number:
            return isAdjacent && word.first?.isNumber == true
        case .open:
            return isAdjacent
        case .key(let key):
            let run = plain.drop { $0 == "-" || $0 == "+" || $0 == " " }.prefix { $0.isLetter || $0.isNumber }
            guard !run.isEmpty else { return false }

            // Wrapping does not change case, so "Thanks" is no part of a whole key in capitals.
            guard (key + run).isMixedCase else { return true }
            let isWord = run.allSatisfy(\.isLetter) && !word.includes("=")
            let isWholeKey = KeyLayout(key).hasUsualLength && !key.isMixedCase
            return isAdjacent && !(isWholeKey && isWord)
        }
    }

    private var ending: Ending {
        guard let (scheme, body) = text.cut(at: "://") else { return .open }
        if scheme.lowercased() == "steam" { return .key(body) }
        guard !body.hasSuffix("&"), let uri = try? KeyURI(body: body) else { return .open }

        switch uri.lastName {
        case "secret": return uri.own["secret"]?.nonEmpty.map(Ending.key) ?? .open
        case "issuer": return uri.labelConfirmsIssuer ? .whole : .open
        case "digits", "period", "counter": return .number
        case "algorithm": return (try? Algorithm(named: uri.own["algorithm"] ?? "")) == nil ? .open : .whole
        case "encoder": return uri.own["encoder"]?.lowercased() == "steam" ? .whole : .open
        default: return .open
        }
    }
}

extension String {
    fileprivate var isMixedCase: Bool { contains(where: \.isUppercase) && contains(where: \.isLowercase) }

    /// The text without any HTML tags at its start.
    fileprivate var withoutTags: Substring {
        var rest = self[...]
        while rest.hasPrefix("<"), let end = rest.firstIndex(of: ">") { rest = rest[end...].dropFirst() }
        return rest
    }
}
