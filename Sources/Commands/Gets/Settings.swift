import Drawing
import Failures
import Game
import JSONText
import OneTimeCodes
import Patterns
import PromptAgent
import Text
import Time
import VaultStore

extension Command {
    static let settings: Command = Command(
        name: "settings", topic: .gets, summary: "Show the patterns, their odds, and the options",
        details: "The mean wait is for all of your accounts together.",
        options: [
            Option(
                "by", "rarity|type", suggesting: .words(["rarity", "type"]),
                "Group the patterns this way (default: rarity)")
        ],
        examples: ["settings", "settings --by type"]
    ) { call in
        let grouping = call.value("by")?.lowercased() ?? "rarity"
        guard grouping == "rarity" || grouping == "type" else {
            throw Failure.usage("--by cannot be \(grouping.echoed)", remedy: "give rarity or type")
        }
        let contents = try call.openVault().contents
        let catalogue = contents.catalogue
        let groups =
            grouping == "type"
            ? PatternType.allCases.map { type in (type.rawValue, catalogue.all.filter { $0.type == type }) }
            : Rarity.allCases.map { rarity in (rarity.rawValue, catalogue.byRarity.filter { $0.rarity == rarity }) }
        guard call.wantsJSON else { return call.showSettings(contents, groups: groups) }
        for pattern in call.has("by") ? groups.flatMap(\.1) : catalogue.all {
            call.console.print(json: [
                ("pattern", .string(pattern.name)), ("type", .string(pattern.type.rawValue)),
                ("rarity", .string(pattern.rarity.rawValue)), ("count", .integer(pattern.count)),
                ("enabled", .bool(catalogue.isEnabled(pattern))),
            ])
        }
    }

    static let settingsOn: Command = switching(
        on: true, examples: ["settings on palindrome", "settings on sequences trips"])
    static let settingsOff: Command = switching(on: false, examples: ["settings off quads", "settings off physics"])

    static let settingsAdd: Command = Command(
        name: "settings add", topic: .gets, summary: "Make a pattern of your own",
        details: """
            A mask is six characters: a digit stands for itself, ? for any digit, and a letter for the same digit \
            wherever that letter appears. Or it is 2 to 5 digits, to be found anywhere.
            """,
        arguments: [Argument("NAME"), Argument("MASK")],
        examples: ["settings add leet 1337", "settings add pairs aabbcc", "settings add bond '???007'"]
    ) { call in
        _ = try Pattern(custom: call.arguments[0], mask: call.arguments[1])
        let vault = try call.openVault()
        let pattern = try vault.update { try $0.addPattern(named: call.arguments[0], mask: call.arguments[1]) }
        let wait = vault.contents.game.odds.meanWait(for: pattern).map { ", one every \(DurationText.rough($0))" } ?? ""
        call.console.note(
            "Added \(pattern.name), like \(pattern.example): \(pattern.odds), \(pattern.rarity.rawValue)\(wait).")
    }

    static let settingsRemove: Command = Command(
        name: "settings remove", topic: .gets, summary: "Remove a pattern of your own",
        details: "What you collected under it stays.",
        arguments: [Argument("NAME", suggesting: .customPattern)], examples: ["settings remove leet"]
    ) { call in
        try call.openVault().update { try $0.removePattern(named: call.arguments[0]) }
        call.console.note("Removed \(call.arguments[0]).")
    }

    static let settingsSet: Command = Command(
        name: "settings set", topic: .gets, summary: "Change an option",
        details: SettingForm.all.map {
            "`\($0.key)`: \($0.summary). It takes \($0.choices); the default is \($0.defaultText)."
        }.joined(separator: "\n"),
        arguments: [Argument("KEY", suggesting: .settingKey), Argument("VALUE", suggesting: .settingValue)],
        examples: ["settings set grace 10m", "settings set notify ultra-rare"]
    ) { call in
        let setting = try SettingForm.named(call.arguments[0])
        let value = try setting.checked(call.arguments[1])
        try call.openVault().update { try $0.set(setting, toText: value) }
        call.console.note("\(setting.key) is now \(value).")
    }

    private static func switching(on: Bool, examples: [String]) -> Command {
        let state = on ? "on" : "off"
        return Command(
            name: "settings \(state)", topic: .gets, summary: "Turn patterns \(state)",
            details: """
                Only patterns that are on are announced and collected. A type, a rarity or `all` can stand for a \
                pattern.
                """,
            arguments: [Argument("PATTERN", .atLeastOne, suggesting: .pattern)], examples: examples
        ) { call in
            let vault = try call.openVault()
            let patterns = try vault.contents.catalogue.patterns(named: call.arguments)
            try vault.update { $0.turn(patterns, on: on) }
            let names =
                (1...4).contains(patterns.count)
                ? patterns.map(\.name).joined(separator: ", ") : patterns.count.counting("pattern")
            call.console.note("Turned \(state) \(names). \(vault.contents.game.forecast)")
        }
    }
}

extension Call {
    fileprivate func showSettings(_ contents: Contents, groups: [(String, [Pattern])]) {
        console.print(patternGroups: groups, in: contents.game)
        console.print()
        console.print(prose: contents.game.forecast)
        let options = SettingForm.all.map { setting in
            var value = contents.settings.text(of: setting)
            if value == "auto" {
                value += " (\(contents.game.commonestNotifiedRarity(at: .automatic)?.rawValue ?? "off"))"
            }
            return (
                setting.key + String(repeating: " ", count: max(1, 17 - setting.key.count)) + value, setting.summary
            )
        }
        console.define(" Options", options)
        console.tip("Change them with `checkem settings on`, `off`, `add` and `set`.")
    }
}
