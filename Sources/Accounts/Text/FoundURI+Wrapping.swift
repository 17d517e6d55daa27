extension FoundURI {
    /// What more could have followed, had the line not ended.
    private enum Ending {
        /// The last value is complete, so only another parameter could follow.
        case whole
        /// More digits could follow.
        case number
        /// More of this key could follow.
        case key(String)
        /// Anything could follow.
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
        if word.hasPrefix("&") || word.hasPrefix("%") || word.cut(at: "&")?.after.contains(text: "=") == true {
            return true
        }

        switch ending {
        case .whole:
            return false
        case .number:
            let longer = try? AccountDraft(bareURI: text + word.prefix(while: \.isNumber)).validated()
            return (isAdjacent || word.isDigits) && word.first?.isNumber == true && longer != nil
        case .open:
            return isAdjacent
        case .key(let key):
            return Self.key(key, mayContinueIn: plain, isAdjacent: isAdjacent)
        }
    }

    /// Whether words after a space can be told from the URI itself, which may have spaces of its own.
    var endsDistinctly: Bool {
        switch ending {
        case .whole, .number: true
        case .key(let key): KeyLayout(key).hasUsualLength
        case .open: false
        }
    }

    private static func key(_ key: String, mayContinueIn text: Substring, isAdjacent: Bool) -> Bool {
        let rest = text.drop { "-+ ".contains($0) }
        let run = rest.prefix { $0.isLetter || $0.isNumber }
        guard !run.isEmpty else { return false }

        // Wrapping does not change case, so "Thanks" is no part of a key in capitals.
        let layout = KeyLayout(key)
        let changesCase = (key + run).isMixedCase
        guard layout.hasUsualLength, !key.isMixedCase else { return isAdjacent || !changesCase }
        if rest.prefix(while: { !$0.isWhitespace }).contains(text: "=")
            || (!changesCase && KeyLayout(key + rest).hasUsualLength) || KeyLayout(key + rest).isExactEncoding
        {
            return true
        }
        if changesCase { return isAdjacent && run.count >= 15 }

        // No key is a whole one with "AWS" after it.
        return run.count >= 5 || KeyLayout.isPossibleLength(layout.symbols.count + run.count)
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
    /// The text without any HTML tags at its start.
    fileprivate var withoutTags: Substring {
        var rest = self[...]
        while rest.hasPrefix("<"), let end = rest.firstIndex(of: ">") { rest = rest[end...].dropFirst() }
        return rest
    }
}
