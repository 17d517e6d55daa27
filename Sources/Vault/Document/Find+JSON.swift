import Accounts
import Game
import Support

extension Find {
    /// The JSON members of a collected GET.
    private enum Key {
        static let accountID: Member<String> = .string("id")
        static let account: Member<String> = .string("account")
        static let code: Member<String> = .string("code")
        static let start: Member<Moment> = .moment("start")
        static let end: Member<Moment> = .moment("end")
        static let pattern: Member<String> = .string("pattern")
        static let isWild: Member<Bool> = .flag("wild")
        static let isDayCard: Member<Bool> = .flag("calendar")
        static let wasLastSecond: Member<Bool> = .flag("lastSecond")
    }

    /// Reads a collected GET. `accounts` are the present ones, by the id of any of their keys.
    /// The stored label serves once its account has gone.
    init?(json: JSON, accounts: [String: Entry]) {
        guard let record = Record(json: json), let id = record[Key.accountID],
            let label = accounts[id]?.label.text ?? record[Key.account],
            let text = record[Key.code], let pattern = record[Key.pattern],
            let start = record[Key.start], let end = record[Key.end], start <= end
        else { return nil }

        let code = TimedCode(text: text.sanitized, span: start..<end)
        self.init(accountID: accounts[id]?.id ?? id, account: label, code: code, pattern: pattern.sanitized)
        isWild = record[Key.isWild] ?? false
        isDayCard = record[Key.isDayCard] ?? false
        wasLastSecond = record[Key.wasLastSecond] ?? false
    }

    var json: JSON {
        var record = Record()
        record[Key.accountID] = accountID
        record[Key.account] = account
        record[Key.code] = code.text
        record[Key.start] = code.start
        record[Key.end] = code.end
        record[Key.pattern] = pattern
        if isWild { record[Key.isWild] = true }
        if isDayCard { record[Key.isDayCard] = true }
        if wasLastSecond { record[Key.wasLastSecond] = true }
        return record.json
    }
}
