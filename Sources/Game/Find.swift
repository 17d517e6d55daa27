import Basics
import OneTimeCodes

/// A GET of one account.
package struct Find: Equatable, Sendable {
    package let accountID: String
    /// The account's label.
    package let account: String
    package let code: TimedCode
    /// The name that it goes under.
    package let pattern: String
    /// Whether it was handed out for a real login.
    package var isWild: Bool = false
    /// Whether it was collected in the last second that it was live.
    package var wasLastSecond: Bool = false

    package init(accountID: String, account: String, code: TimedCode, pattern: String) {
        self.accountID = accountID
        self.account = account
        self.code = code
        self.pattern = pattern
    }

    package init(entry: Entry, code: TimedCode, pattern: String) {
        self.init(accountID: entry.id, account: entry.label.text, code: code, pattern: pattern)
    }

    package var lastSixDigits: String { String(code.text.suffix(6)) }

    package func collected(at now: Moment) -> Find {
        var find = self
        find.wasLastSecond = code.end - now == .seconds(1)
        return find
    }

    /// The same on every machine, so a GET is collected once however the copies merge.
    package var id: String { "\(accountID)@\(code.start.unixSeconds)" }
}
