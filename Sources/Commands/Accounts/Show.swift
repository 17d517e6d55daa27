import Terminal

/// Describes one account, without its key or its note.
struct ShowAccount: Command {
    static let about: About = About(
        "show", topic: .accounts, summary: "Describe an account",
        details:
            "It gives the parameters, groups, alias, offset, links and collected GETs, says whether there is a note, and counts its recovery codes.",
        examples: ["show github", "show aws prod"])

    @Argument("WORD", atLeastOne: true, suggesting: .account) private var words: [String]

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let entry = try call.session.find(words, to: "show")
        let contents = vault.contents
        let finds = contents.finds.filter { $0.accountID == entry.id }

        if call.wantsJSON {
            call.console.print(
                json: entry.account.json + [
                    ("finds", .integer(finds.count)),
                    ("recovery_codes", .integer(RecoveryCodes(in: entry.account.note).unused.count)),
                ])
        } else {
            call.console.print(account: entry.account, finds: finds, now: call.enteredAt)
        }
    }
}
