/// Advice that a person is given until they have followed it.
package enum Tip: String {
    case openASet = "opened-a-set"
    case changeASetting = "changed-a-setting"
    case typeAName = "typed-a-name"
    case remember = "remember-advised"

    fileprivate var text: String {
        switch self {
        case .openASet: "Try `checkem collection quads`, `collection calendar` or --badges."
        case .changeASetting: "Change them with `checkem settings on`, `off`, `add` and `set`."
        case .remember: "Tip: after `checkem settings set remember 8h`, one passphrase lasts the working day."
        case .typeAName: "Type a name for its code, or try `now`, `next` or `help`."
        }
    }
}

extension Session {
    package func give(_ tip: Tip) {
        if (try? agent.holders.hasMark(tip.rawValue)) != true { console.tip(tip.text) }
    }

    /// Records that the user has followed a tip. A script is given no tips, so nothing is recorded for it.
    package func markTipUsed(_ tip: Tip) {
        if console.reachesPerson { _ = try? agent.holders.makeMark(tip.rawValue) }
    }
}
