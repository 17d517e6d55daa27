import JSONText
import OneTimeCodes
import Text
import Time

/// A GET of one account, as the collection keeps it.
package struct Find: Equatable, Sendable {
    package let accountID: String
    /// The account's label.
    package let account: String
    package let code: TimedCode
    /// The name that it goes under.
    package let pattern: String

    package init(entry: Entry, code: TimedCode, pattern: String) {
        accountID = entry.id
        account = entry.label.text
        self.code = code
        self.pattern = pattern
    }

    init?(json: JSON, labels: [String: String]) {
        guard let id = json["id"].string, let label = labels[id] ?? json["account"].string,
            let text = json["code"].string,
            let start = json["start"].moment, let end = json["end"].moment, start <= end,
            let pattern = json["pattern"].string
        else { return nil }
        accountID = id
        account = label
        self.pattern = pattern.harmless
        code = TimedCode(text: text.harmless, span: start..<end)
    }

    /// The same on every machine, so a GET is collected once however the copies merge.
    var id: String { "\(accountID)@\(code.start.unixSeconds)" }

    var json: JSON {
        [
            "id": .string(accountID), "account": .string(account), "code": .string(code.text),
            "start": JSON(code.start), "end": JSON(code.end), "pattern": .string(pattern),
        ]
    }
}
