import Patterns
import Platform
import PromptAgent
import Text
import VaultStore

/// What can come next on a command line.
package enum Completion: Equatable {
    case words([String])
    case files
    case folders

    /// `names` is asked only when accounts or patterns are wanted.
    init(after finished: [String], prefix: String, names: () -> Names) {
        guard let invocation = try? Invocation(finished) else {
            self = .words([])
            return
        }
        let options = (invocation.command?.options ?? []) + Option.global
        var suggestion = invocation.nextArgument?.suggestion ?? .nothing
        var lead = ""
        if let option = invocation.unfinishedOption {
            suggestion = option.suggestion
        } else if invocation.takesOptions, prefix.hasPrefix("-") {
            let assigned = options.first { prefix.hasPrefix("--\($0.name)=") }
            suggestion = assigned?.suggestion ?? .words(options.map { "--" + $0.name })
            lead = assigned.map { "--\($0.name)=" } ?? ""
        } else if invocation.command?.arguments.isEmpty != false {
            suggestion = .words(Command.words(after: invocation.command?.words ?? []))
        }
        switch suggestion {
        case .file: self = .files
        case .folder: self = .folders
        default:
            let candidates = suggestion.candidates(after: invocation.arguments, names: names)
            self = .words(Self.matches(of: String(prefix.dropFirst(lead.count)), in: candidates).map { lead + $0 })
        }
    }

    /// Case and accents are ignored. A label can also be reached by its name, when no issuer fits.
    private static func matches(of prefix: String, in candidates: [String]) -> [String] {
        let typed = prefix.folded.utf8
        let whole = candidates.filter { $0.folded.utf8.starts(with: typed) }
        return whole.isEmpty
            ? candidates.filter { $0.folded.cut(at: ":")?.after.utf8.starts(with: typed) == true } : whole
    }
}

extension Suggestion {
    fileprivate func candidates(after arguments: [String], names: () -> Names) -> [String] {
        switch self {
        case .nothing, .file, .folder: return []
        case .words(let words): return words
        case .account: return names().accounts
        case .removedAccount: return names().removedAccounts
        case .anyAccount:
            let names = names()
            return names.accounts + names.removedAccounts
        case .pattern: return Pattern.builtIn.map(\.name) + names().customPatterns + Catalogue.groupNames
        case .customPattern: return names().customPatterns
        case .settingKey: return SettingForm.all.map(\.key)
        case .settingValue:
            guard let setting = try? SettingForm.named(arguments.first ?? "") else { return [] }
            let durations = ["30s", "1m", "5m", "30m", "1h"].filter { (try? setting.checked($0)) != nil }
            return durations + setting.words
        case .command: return Command.words(after: arguments)
        }
    }
}
