import Terminal

/// Reorders one account.
struct Move: Command {
    static let about: About = About(
        "move", topic: .accounts, summary: "Change an account's place in the order",
        details: "1 is the top. A position past the end means last.",
        examples: ["move fastmail 1"])

    @Argument("ACCOUNT", atLeastOne: true, suggesting: .account) private var words: [String]
    @Argument("POSITION", in: 1...Int.max) private var position: Int

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let entry = try call.session.find(words, to: "move")
        try vault.update { try $0.move(entry.id, to: position - 1) }

        let count = vault.contents.entries.count
        call.console.note("\(entry.label.shown) is now number \(min(position, count)) of \(count).")
    }
}
