import CommandSyntax
import Patterns
import PromptAgent
import VaultStore

extension Completion {
    /// `names` is asked only when accounts or patterns are wanted.
    init(after finished: [String], prefix: String, names: () -> Names) {
        self.init(after: finished, prefix: prefix, in: .commands) { vocabulary, arguments in
            switch vocabulary {
            case .account: names().accounts + names().aliases
            case .removedAccount: names().removedAccounts
            case .anyAccount: names().allAccounts
            case .group: names().groups
            case .pattern: Pattern.builtIn.map(\.name) + names().customPatterns + Catalogue.groupNames
            case .customPattern: names().customPatterns
            case .settingKey: SettingForm.all.map(\.key)
            case .settingValue: (try? SettingForm.named(arguments.first ?? ""))?.likelyValues ?? []
            }
        }
    }
}

extension Names {
    fileprivate var allAccounts: [String] { accounts + removedAccounts }
}

extension SettingForm {
    fileprivate var likelyValues: [String] {
        ["30s", "1m", "5m", "30m", "1h"].filter { (try? checked($0)) != nil } + words
    }
}
