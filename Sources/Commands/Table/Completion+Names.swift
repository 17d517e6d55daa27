import AccountMatching
import CommandSyntax
import OneTimeCodes
import Patterns
import PromptAgent
import VaultStore

extension Completion {
    /// `names` is asked only when accounts or patterns are wanted.
    init(after finished: [String], prefix: String, names: () -> Names) {
        self.init(after: finished, prefix: prefix, in: .commands) { vocabulary, typed, arguments in
            let accounts = { (labels: [String]) in
                AccountQuery(typed).find(in: labels, by: .completion) { AccountQuery.Target(Label(parsing: $0)) }
            }

            switch vocabulary {
            case .account: return accounts(names().accounts + names().aliases)
            case .removedAccount: return accounts(names().removedAccounts)
            case .anyAccount: return accounts(names().accounts + names().removedAccounts)
            case .group: return names().groups.starting(with: typed)
            case .pattern:
                return (Pattern.builtIn.map(\.name) + names().customPatterns + Catalogue.groupNames).starting(
                    with: typed)
            case .customPattern: return names().customPatterns.starting(with: typed)
            case .settingKey: return SettingForm.all.map(\.key).starting(with: typed)
            case .settingValue:
                return (try? SettingForm.named(arguments.first ?? ""))?.likelyValues.starting(with: typed) ?? []
            }
        }
    }
}

extension SettingForm {
    fileprivate var likelyValues: [String] {
        ["30s", "1m", "5m", "30m", "1h"].filter { (try? checked($0)) != nil } + words
    }
}
