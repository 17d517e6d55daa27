import Terminal

extension CommandTable<any Command> {
    /// Every command, in the order of the help.
    static var commands: CommandTable {
        CommandTable([
            Shell.row, Now.row, Code.row, Copy.row, Pick.row, Watch.row,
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
            Popup.row,
        ])
    }
}
