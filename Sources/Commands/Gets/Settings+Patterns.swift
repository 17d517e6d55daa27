import Game
import Terminal

/// Makes patterns count as GETs.
struct TurnPatternsOn: Command {
    static let about: About = About(
        "settings on", topic: .gets, summary: "Turn patterns on", details: switchingDetails,
        examples: ["settings on palindrome", "settings on sequences trips"])

    @Argument("PATTERN", atLeastOne: true, suggesting: .vocabulary(.pattern)) private var names: [String]

    func run(_ call: Call) throws { try turnPatterns(named: names, on: true, call: call) }
}

/// Stops patterns from counting as GETs.
struct TurnPatternsOff: Command {
    static let about: About = About(
        "settings off", topic: .gets, summary: "Turn patterns off", details: switchingDetails,
        examples: ["settings off quads", "settings off physics"])

    @Argument("PATTERN", atLeastOne: true, suggesting: .vocabulary(.pattern)) private var names: [String]

    func run(_ call: Call) throws { try turnPatterns(named: names, on: false, call: call) }
}

/// Makes a pattern from the user's mask.
struct AddPattern: Command {
    static let about: About = About(
        "settings add", topic: .gets, summary: "Make a pattern of your own",
        details: """
            A mask is six characters: a digit stands for itself, ? for any digit, and a letter for the same digit \
            wherever that letter appears. Or it is 2 to 5 digits, to be found anywhere.
            """,
        examples: ["settings add leet 1337", "settings add pairs aabbcc", "settings add bond '???007'"])

    @Argument("NAME") private var name: String
    @Argument("MASK") private var mask: String

    func run(_ call: Call) throws {
        // A bad name or mask is refused before any passphrase is asked for.
        _ = try Pattern(custom: name, mask: mask)

        let vault = try call.session.open()
        let pattern = try vault.update { try $0.addPattern(named: name, mask: mask) }

        let wait = vault.contents.game.odds.meanWait(for: pattern).map { ", one every \(DurationText.rough($0))" } ?? ""
        call.console.note(
            "Added \(pattern.name), like \(pattern.example): \(pattern.odds), \(pattern.rarity.rawValue)\(wait).")
        if name == Pattern.calendar.name { call.console.note("It hides the game's own calendar until you remove it.") }
    }
}

/// Forgets one of the user's own patterns.
struct RemovePattern: Command {
    static let about: About = About(
        "settings remove", topic: .gets, summary: "Remove a pattern of your own",
        details: "What you collected under it stays.",
        examples: ["settings remove leet"])

    @Argument("NAME", suggesting: .vocabulary(.customPattern)) private var name: String

    func run(_ call: Call) throws {
        try call.session.open().update { try $0.removePattern(named: name) }
        call.console.note("Removed \(name).")
    }
}

private let switchingDetails: String =
    "Only patterns that are on are announced and collected. A type, a rarity or `all` can stand for a pattern."

private func turnPatterns(named words: [String], on: Bool, call: Call) throws {
    let vault = try call.session.open()
    let patterns = try vault.contents.catalogue.patterns(named: words)
    try vault.update { $0.turn(patterns, on: on) }

    call.session.markTipUsed(.changeASetting)

    let areFew = (1...4).contains(patterns.count)
    let names = areFew ? patterns.map(\.name).joined(separator: ", ") : patterns.count.counting("pattern")
    call.console.note("Turned \(on ? "on" : "off") \(names). \(vault.contents.game.forecast)")
}
