import Session
import Terminal

/// Does for `checkem flare` on a terminal what `flare` does in the shell.
struct CopyNamed: Command {
    static let about: About = About(
        "copy-named", topic: nil, summary: "Show and copy the code of the account with this name")

    @Argument("WORD", atLeastOne: true) private var words: [String]

    func run(_ call: Call) throws {
        let text = words.joined(separator: " ")
        let table = CommandTable.commands
        let unknown = table.unknownCommand(words[0], after: [])
        guard try !call.session.place.isUnused else { throw unknown }

        // A mistyped command should not cost the passphrase.
        if call.session.wouldAsk, words[0].nearest(in: table.rows(under: []).map(\.about.name)) != nil {
            let known = try call.session.agent.names.accounts
            guard known.contains(where: { $0.folded.contains(text: words[0].folded) }) else { throw unknown }
        }

        let vault = try call.session.open()
        let candidates = try call.session.lookUp(in: vault) {
            $0.entries.matching(text, by: text.count > 1 ? .name : .wholeName)
        }
        try vault.contents.entries.refuse(words, ifAmong: vault.contents.removed)
        guard !candidates.isEmpty else {
            throw Failure.usage(unknown.problem + " or an account", remedy: unknown.remedy)
        }
        try call.session.copyCode(named: words, among: candidates, in: vault)
    }
}
