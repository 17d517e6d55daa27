import Session
import Terminal

/// Something that checkem can be told to do. Its `@Argument` and `@Option` properties are its syntax.
protocol Command {
    static var about: About { get }

    init()

    /// Whether the command holds the vault open for so long that `checkem lock` has to reach it.
    var keepsVaultOpen: Bool { get }

    /// How long the command may wait for the sync folder in all.
    var syncTimeLimit: Duration { get }

    /// Runs the command. Every property already has its value from the command line.
    func run(_ call: Call) throws
}

extension Command {
    var keepsVaultOpen: Bool { false }
    var syncTimeLimit: Duration { VaultPlace.syncTimeLimit }

    static var row: CommandTable<any Command>.Row { CommandTable.Row(about: about) { Self() } }
}

/// A command line that has been sorted into its parts.
typealias ParsedLine = Invocation<any Command>

extension ParsedLine {
    init(_ words: [String]) throws(Failure) { try self.init(words, in: .commands) }

    /// How long the line's session keeps the vault open.
    var lifetime: Session.Lifetime { (try? validated())?.keepsVaultOpen == true ? .untilLocked : .oneCommand }

    /// Runs the line's command, unless it asks for help or the version.
    func perform(_ call: Call) throws {
        if globals.wantsVersion { return call.console.print("checkem \(Application.version)") }
        guard syntax != nil, !globals.wantsHelp, let command = try validated() else {
            return try Help.show(syntax?.about.words ?? [], whole: false, call: call)
        }

        try call.session.run(within: command.syncTimeLimit) {
            try command.run(call)
            try call.console.flush()
        }
    }
}

extension CommandTable<any Command> {
    /// Every command, in the order of the help.
    static var commands: CommandTable {
        CommandTable(
            [
                Shell.row, Now.row, Code.row, Copy.row, Pick.row, Run.row, Watch.row,
                Next.row, Collect.row, ShowCollection.row, Share.row, Missed.row, Stats.row, Check.row,
                ShowSettings.row, TurnPatternsOn.row, TurnPatternsOff.row, AddPattern.row, RemovePattern.row,
                ChangeSetting.row,
                Add.row, List.row, ShowAccount.row, Edit.row, Note.row, Rename.row, Move.row, Remove.row, Restore.row,
                Import.row, Export.row, ShowQRCode.row,
                Init.row, Unlock.row, Lock.row, Passwd.row,
                ShowRecovery.row, MakeRecoveryKey.row, UseRecoveryKey.row, RemoveRecoveryKey.row,
                ListBackups.row, RestoreBackup.row, Sync.row,
                Hook.row, Prompt.row, Agent.row, ShowAgentStatus.row, StopAgent.row, Doctor.row, Help.row, Exit.row,
                Quit.row,
                ServeAsAgent.row, RenewSchedule.row, ClearClipboard.row, CompleteLine.row, ServeFiles.row, Hotkey.row,
                Popup.row, Askpass.row, CopyNamed.row,
            ], meaning: { UsualWords.meanings[$0] })
    }
}
