import OneTimeCodes
import Time

/// A GET of one account.
package struct Find: Equatable, Sendable {
    package let accountID: String
    /// The account's label.
    package let account: String
    package let code: TimedCode
    /// The name that it goes under.
    package let pattern: String

    package init(accountID: String, account: String, code: TimedCode, pattern: String) {
        self.accountID = accountID
        self.account = account
        self.code = code
        self.pattern = pattern
    }

    package init(entry: Entry, code: TimedCode, pattern: String) {
        self.init(accountID: entry.id, account: entry.label.text, code: code, pattern: pattern)
    }

    /// The same on every machine, so a GET is collected once however the copies merge.
    package var id: String { "\(accountID)@\(code.start.unixSeconds)" }
}
