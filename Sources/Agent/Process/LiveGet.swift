import Game

/// The one GET that the prompt shows, as the agent's file in the runtime folder has it.
package struct LiveGet: Equatable, Sendable {
    /// Why the prompt shows it.
    enum State: String, Sendable {
        case live
        /// It is live, and fills an empty card.
        case new
        /// It has ended, and would still fill an empty card.
        case grace
    }

    /// The name shown in place of the pattern's under the `discreet` setting. No pattern can have this name.
    static let unnamed: String = "GET"

    let pattern: String
    /// When the prompt starts and stops saying this.
    let start: Moment
    let end: Moment
    let state: State
    package let colour: Int

    var isNew: Bool { state != .live }

    /// `graceEnd` is for a GET that is no longer live.
    init(_ get: ShownGet, waitingUntil graceEnd: Moment? = nil) {
        pattern = get.word ?? Self.unnamed
        start = graceEnd == nil ? get.start : get.end
        end = graceEnd ?? get.end
        state = graceEnd != nil ? .grace : get.word != nil && get.isNew ? .new : .live
        colour = get.rarity.colour
    }

    /// Reads the agent's file. A stale or malformed one gives nil.
    package init?(in folder: RuntimeFolder, at now: Moment) {
        guard let words = folder.read(folder.liveFile)?.trimmed.components(separatedBy: " "), words.count >= 3,
            Self.isName(words[0]), let start = Int(words[1]).map(Moment.init(unixSeconds:)),
            let end = Int(words[2]).map(Moment.init(unixSeconds:)), start <= now, now < end
        else { return nil }

        pattern = words[0]
        self.start = start
        self.end = end
        state = words.dropFirst(4).first.flatMap(State.init) ?? .live
        colour = words.dropFirst(5).first.flatMap { UInt8($0) }.map(Int.init) ?? Rarity.rare.colour
    }

    static func isName(_ word: String) -> Bool {
        (1...32).contains(word.utf8.count)
            && word.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "-") }
    }

    /// The line in the agent's file. The end is given twice because fish has no builtin that formats a time.
    var line: String {
        "\(pattern) \(start.unixSeconds) \(end.unixSeconds) \(TimeText.clock(end)) \(state.rawValue) \(colour)\n"
    }

    package var segment: String {
        let name = pattern == Self.unnamed ? "GET" : pattern + " GET"
        return switch state {
        case .live: "\(name) until \(TimeText.clock(end))"
        case .new: "\(name) until \(TimeText.clock(end)), new card"
        case .grace: "\(name), collect by \(TimeText.minute(end))"
        }
    }
}
