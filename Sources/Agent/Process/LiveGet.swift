/// The one GET that the prompt shows, as the agent's file in the runtime folder has it.
package struct LiveGet: Equatable, Sendable {
    /// The name shown in place of the pattern's under the `discreet` setting. No pattern can have this name.
    static let unnamed: String = "GET"

    let pattern: String
    let start: Moment
    let end: Moment
    /// Whether the GET fills an empty card.
    let isNew: Bool

    private init(pattern: String, start: Moment, end: Moment, isNew: Bool) {
        self.isNew = isNew
        self.pattern = pattern
        self.start = start
        self.end = end
    }

    init(_ get: ShownGet) {
        self.init(
            pattern: get.word ?? Self.unnamed, start: get.start, end: get.end, isNew: get.word != nil && get.isNew)
    }

    /// Reads the agent's file. A stale or malformed one gives nil.
    package init?(in folder: RuntimeFolder, at now: Moment) {
        guard let words = folder.read(folder.liveFile)?.trimmed.components(separatedBy: " "), words.count >= 3,
            Self.isName(words[0]), let start = Int(words[1]).map(Moment.init(unixSeconds:)),
            let end = Int(words[2]).map(Moment.init(unixSeconds:)), start <= now, now < end
        else { return nil }
        self.init(pattern: words[0], start: start, end: end, isNew: words.dropFirst(4).first == "new")
    }

    static func isName(_ word: String) -> Bool {
        (1...32).contains(word.utf8.count)
            && word.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "-") }
    }

    /// The line in the agent's file. The end is given twice because fish has no builtin that formats a time.
    var line: String {
        "\(pattern) \(start.unixSeconds) \(end.unixSeconds) \(TimeText.clock(end))\(isNew ? " new" : "")\n"
    }

    package var segment: String {
        let name = pattern == Self.unnamed ? "" : pattern + " "
        return "\(name)GET until \(TimeText.clock(end))" + (isNew ? ", new card" : "")
    }
}
