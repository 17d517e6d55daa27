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

        // A mistyped command should not cost the passphrase. But `flare` is two slips from `share`, so only the
        // accounts' names can tell, and after a reboot the agent does not have them.
        if call.session.wouldAsk, let command = words[0].nearest(in: table.rows(under: []).map(\.about.name)) {
            let names = try call.session.agent.names
            if names.accounts.isEmpty {
                call.console.note("Looking for that account. If you meant `checkem \(command)`, press Ctrl-C.", .dim)
            } else if !names.hasMatch(for: words[0]) {
                throw unknown
            }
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
