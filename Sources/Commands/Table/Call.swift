import Basics
import CommandSyntax
import Drawing
import Platform

/// What a command runs with: the outside world, the session, and the options that every command has.
struct Call {
    let host: Host
    let console: Console
    let session: Session
    let wantsJSON: Bool
    let passphraseFile: String?
    /// The moment that Enter was pressed, before any wait for a passphrase.
    let enteredAt: Moment

    var clock: any TimeSource { host.clock }
    var display: Display { console.display }

    /// Runs the line's command, unless it asks for help or the version.
    func perform(_ line: ParsedLine) throws {
        if line.globals.wantsVersion { return console.print("checkem \(Application.version)") }
        guard line.syntax != nil, !line.globals.wantsHelp, let command = try line.validated() else {
            return HelpPage(console: console).show(line.syntax)
        }

        host.fileProxy?.allow(VaultPlace.syncPatience)
        defer { tendAgent() }
        try command.run(self)
        try console.flush()
    }
}
