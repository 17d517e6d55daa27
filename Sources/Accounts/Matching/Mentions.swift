/// The words of a command line or a screen, which tell which account is likely to be wanted.
/// They only ever order a list.
package struct Mentions {
    /// Tools that are not named after the site that they log in to.
    private static let sitesOfTools: [String: [String]] = [
        "gh": ["github"], "glab": ["gitlab"], "npm": ["npmjs"], "yarn": ["npm", "npmjs"], "pnpm": ["npm", "npmjs"],
        "twine": ["pypi"], "gem": ["rubygems"], "gcloud": ["google"], "az": ["azure", "microsoft"],
        "doctl": ["digitalocean"], "wrangler": ["cloudflare"], "bw": ["bitwarden"],
    ]
    /// Parts of a domain or a prompt, which say nothing about the site.
    private static let commonWords: Set<String> = ["com", "org", "net", "io", "www", "code", "token", "otp", "mfa"]
    /// How much more the site counts than a name or a group.
    private static let siteWeight: Double = 4

    /// A link outranks whatever a label happens to have in common with the text.
    private static let linkWeight: Double = 100
    /// How much the user in `user@host` counts. People have one name at many hosts, so it only breaks ties.
    private static let userWeight: Double = 0.01

    /// How recent each word is: 1 on the last line, and less further up. What may be a login or a host has `@` in front.
    private var weights: [String: Double] = [:]
    private let lines: [Substring]

    package init(in text: String) { self.init(lines: text.split(whereSeparator: \.isNewline)) }

    private init(lines: [Substring]) {
        self.lines = lines
        for (age, line) in lines.reversed().enumerated() {
            // An option's name belongs to the tool, but its value may name the account.
            let values = line.split(whereSeparator: \.isWhitespace).map {
                $0.hasPrefix("-") ? $0.cut(at: "=")?.after ?? "" : String($0)
            }
            let users = values.compactMap { $0.cut(at: "@")?.before }.flatMap(\.words)
            let words = values.flatMap { ($0.cut(at: "@")?.after ?? $0).words } + values.map(\.folded)
            let recency = 1 / (1 + Double(age) / 4)
            for word in words + words.flatMap({ Self.sitesOfTools[$0] ?? [] }) { note(word, weighing: recency) }
            for place in values.flatMap({ $0.split { "():".contains($0) } }).map(String.init) {
                for name in [place, place.cut(at: "@")?.after ?? place] {
                    note("@" + name.folded, weighing: recency)
                }
            }
            for user in users { note(user, weighing: recency * Self.userWeight) }
        }
    }

    private mutating func note(_ word: String, weighing weight: Double) {
        weights[word] = max(weights[word] ?? 0, weight)
    }

    /// The accounts, most clearly mentioned first, and otherwise in the order given.
    ///
    /// The last line outranks all the others: at a second hop's prompt, the first hop is still on the screen.
    package func ordering(_ entries: [Entry]) -> [Entry] {
        let overall = scores(of: entries)
        let onLastLine = lines.count > 1 ? Mentions(lines: lines.suffix(1)).scores(of: entries) : overall
        let ranks = Array(zip(onLastLine, overall))
        return entries.indices.sorted { ranks[$0] > ranks[$1] }.map { entries[$0] }
    }

    private func scores(of entries: [Entry]) -> [Double] {
        let details = entries.map { entry in
            Set(([entry.label.name] + entry.account.groups).flatMap(\.words)).filter { weights[$0] != nil }
        }
        // A name that nearly every account has tells little.
        let holderCounts = Dictionary(details.joined().map { ($0, 1.0) }, uniquingKeysWith: +)

        return zip(entries, details).map { entry, words in
            Self.linkWeight * score(ofLinks: entry.account.logins) + Self.siteWeight * score(ofSite: entry.account)
                + words.sorted().reduce(0) { $0 + weight(of: $1) / holderCounts[$1, default: 1] }
        }
    }

    /// How clearly a linked login is mentioned: whole, or else by its host.
    private func score(ofLinks logins: [Login]) -> Double {
        logins.map { weight(of: "@" + $0.text.folded) + weight(of: "@" + $0.host) }.max() ?? 0
    }

    /// How clearly the account's site is mentioned.
    /// An issuer counts by its words, run together, or by its initials, as Amazon Web Services does for `aws`.
    private func score(ofSite account: Account) -> Double {
        let words = (account.label.issuer.nonEmpty ?? account.label.name).words.filter {
            !Self.commonWords.contains($0)
        }
        let initials = words.count > 2 ? String(words.compactMap(\.first)) : ""
        let wholeNames = [words.joined(), initials, account.alias?.folded ?? ""].filter { !$0.isEmpty }

        let byWords = words.map(weight).reduce(0, +) / Double(max(1, words.count))
        return wholeNames.map(weight).reduce(byWords, max)
    }

    private func weight(of word: String) -> Double { Self.commonWords.contains(word) ? 0 : weights[word] ?? 0 }
}

extension String {
    /// The text's runs of letters and digits, folded.
    fileprivate var words: [String] {
        folded.unicodeScalars.split { $0.isASCII && !UInt8(ascii: $0).isLetter && !UInt8(ascii: $0).isDigit }.map(
            String.init)
    }
}
