import Game
import JSONText
import OneTimeCodes
import Text

extension Find {
    init?(json: JSON, labels: [String: String]) {
        guard let id = json["id"].string, let label = labels[id] ?? json["account"].string,
            let text = json["code"].string,
            let start = json["start"].moment, let end = json["end"].moment, start <= end,
            let pattern = json["pattern"].string
        else { return nil }
        self.init(
            accountID: id, account: label, code: TimedCode(text: text.harmless, span: start..<end),
            pattern: pattern.harmless)
    }

    var json: JSON {
        [
            "id": .string(accountID), "account": .string(account), "code": .string(code.text),
            "start": JSON(code.start), "end": JSON(code.end), "pattern": .string(pattern),
        ]
    }
}
