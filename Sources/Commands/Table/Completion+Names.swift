import Agent
import Game
import Terminal
import Vault

extension Completion {
    /// Completes one of checkem's command lines. `names` is called only when groups or patterns are needed.
    init(after finished: [String], prefix: String, names: () -> Names) {
        self.init(after: finished, prefix: prefix, in: .commands) { vocabulary, arguments in
            switch vocabulary {
            case .group: names().groups.map { Choice($0) }
            case .pattern: Choice.builtInPatterns + names().ownPatterns + Choice.patternGroups
            case .customPattern: names().ownPatterns
            case .settingKey: Choice.settings
            case .settingValue: (try? SettingForm.named(arguments.first ?? ""))?.likelyValues ?? []
            case .helpSubject:
                CommandTable.commands.choices(after: arguments) + (arguments.isEmpty ? Choice.helpTopics : [])
            }
        }
    }
}

extension Completion.Choice {
    static var builtInPatterns: [Self] { (Pattern.builtIn + [.calendar]).map { Self($0.name, meaning: $0.meaning) } }

    static var patternGroups: [Self] {
        Catalogue.groupNames.map { Self($0, meaning: $0 == "all" ? "every pattern" : "all the \($0) patterns") }
    }

    static var helpTopics: [Self] {
        let settings = settings.filter { CommandTable.commands.row(named: [$0.word]) == nil }
        return HelpTopic.allCases.map { Self($0.rawValue, meaning: $0.summary) } + settings + builtInPatterns
    }

    static var settings: [Self] { SettingForm.all.map { Self($0.key, meaning: $0.summary) } }
}

extension Names {
    fileprivate var ownPatterns: [Completion.Choice] { customPatterns.map { .init($0, meaning: "one of your own") } }
}

extension SettingForm {
    fileprivate var likelyValues: [Completion.Choice] {
        let durations = ["30s", "1m", "5m", "30m", "1h"].filter { (try? checked($0)) != nil }
        return (durations + words).map { Completion.Choice($0, meaning: $0 == defaultText ? "the default" : "") }
    }
}
