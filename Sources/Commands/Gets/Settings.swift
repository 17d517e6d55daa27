import Game
import Terminal
import Vault

/// Lists the patterns and the options.
struct ShowSettings: Command {
    static let about: About = About(
        "settings", topic: .gets, summary: "Show the settings, and each pattern's odds",
        details: """
            The average wait is for all of your accounts together. On a terminal, the constants of maths share a row, and \
            so do those of physics.
            """,
        examples: ["settings", "settings --by type"])

    @Option(.grouping, default: .rarity) private var grouping: Grouping
    @Option(.flag("all", "Give each constant a row of its own")) private var listsAll: Bool

    func run(_ call: Call) throws {
        let contents = try call.session.open().contents
        let catalogue = contents.catalogue
        let groups = grouping.groups(in: catalogue)

        guard !call.wantsJSON else {
            let patterns = $grouping.wasGiven ? groups.flatMap(\.patterns) : catalogue.all
            for pattern in patterns { call.console.print(json: catalogue.json(pattern)) }
            return
        }

        call.console.print(Styled(" Patterns, and their odds", .bold))
        call.console.print(
            patternGroups: groups, in: contents.game, listsAll: listsAll || call.console.display.terminal == nil)
        call.console.print()
        call.console.print(prose: contents.game.forecast)
        let options = SettingForm.all.map { (term(for: $0, in: contents), $0.summary) }
        call.console.print(lines: call.console.display.definitions(" Settings", options))
        call.session.give(.changeASetting)
    }

    private func term(for form: SettingForm, in contents: Contents) -> String {
        let value = contents.settings.text(of: form)
        let effect = value == "auto" ? " (\(automaticEffect(of: form, in: contents.game)))" : ""
        return form.key + String(repeating: " ", count: max(1, 18 - form.key.count)) + value + effect
    }

    private func automaticEffect(of form: SettingForm, in game: Game) -> String {
        guard form.key == Setting.prompt.form.key else {
            return "\(game.automaticNotifications.expectedPerDay.brief) a day"
        }

        return switch game.automaticPromptRarity {
        case .common: "all"
        case .some(let rarity): "\(rarity.rawValue), new"
        case nil: "new"
        }
    }
}

/// How `settings` sorts the patterns.
private enum Grouping: String, CaseIterable {
    case rarity, type

    func groups(in catalogue: Catalogue) -> [(title: String, patterns: [Pattern])] {
        switch self {
        case .rarity:
            Rarity.allCases.map { rarity in (rarity.rawValue, catalogue.byRarity.filter { $0.rarity == rarity }) }
        case .type:
            (PatternType.builtIn + [.custom]).map { type in (type.rawValue, catalogue.all.filter { $0.type == type }) }
        }
    }
}

extension OptionDefinition<Grouping> {
    fileprivate static let grouping: Self = .choice(
        "by", "rarity|type", of: Grouping.allCases.map(\.rawValue), remedy: "give rarity or type",
        "Group the patterns this way"
    ) { Grouping(rawValue: $0.lowercased()) }
}

/// Checks and stores the value of one setting.
struct ChangeSetting: Command {
    static let about: About = About(
        "settings set", topic: .gets, summary: "Change a setting",
        details: SettingForm.all.map {
            "`\($0.key)`: \($0.summary). It takes \($0.choices); the default is \($0.defaultText)."
        }.joined(separator: "\n"),
        examples: ["settings set grace 10m", "settings set notify ultra-rare"],
        mistakes: Dictionary(uniqueKeysWithValues: SettingForm.all.map { ($0.key, "set \($0.key) VALUE") }))

    @Argument("KEY", suggesting: .vocabulary(.settingKey)) private var key: String
    @Argument("VALUE", suggesting: .vocabulary(.settingValue)) private var text: String

    func run(_ call: Call) throws {
        let form = try SettingForm.named(key)
        let value = try form.checked(text)

        // Whoever is changing it needs no advice to.
        if form.key == Setting.remember.form.key { call.session.markTipUsed(.remember) }
        let vault = try call.session.open()
        try vault.update { try $0.set(form, toText: value) }

        // The passphrase that was typed for this very command counts too.
        let startsRemembering = form.key == Setting.remember.form.key && value != "off"
        if startsRemembering, call.session.passphrases.isTyped, call.host.isAttended, let stored = try? vault.stored {
            call.session.remember(stored)
        }
        call.session.markTipUsed(.changeASetting)
        call.console.note("\(form.key) is now \(value).")

        let needsBus = [Setting.lockWithScreen.form.key, Setting.notify.form.key].contains(form.key) && value != "off"
        if needsBus, let missing = Failure.missingBusLibrary { call.console.warn(missing) }

        if form.key == Setting.lockWithScreen.form.key, value == "on",
            (try? call.session.place)?.agent.mayStart == false
        {
            call.console.warn(
                Failure("only the agent can follow the screen, and it is off", remedy: "unset CHECKEM_AGENT"))
        }
    }
}
