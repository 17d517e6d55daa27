extension Command {
    /// Every command, in the order of the help.
    static let all: [Command] = [
        shell, now, code, copy, watch,
        next, collect, collection, missed, stats, check,
        settings, settingsOn, settingsOff, settingsAdd, settingsRemove, settingsSet,
        add, list, rename, move, remove, restore, importFiles, export, qr,
        initialize, unlock, lock, passwd, backups, backupsRestore, sync,
        hook, prompt, agent, agentStatus, agentStop, doctor, help, exit, quit,
        agentServe, agentRenew, clearClipboard, complete,
    ]

    static let listed: [Command] = all.filter { $0.topic != nil }

    static func named(_ words: [String]) -> Command? {
        let name = words.joined(separator: " ").lowercased()
        return all.first { $0.name == name && $0.words.count == words.count }
    }

    /// The listed words that can follow `words` to name a command.
    static func words(after words: [String]) -> [String] {
        listed.map(\.words).filter { $0.dropLast() == words[...] }.compactMap(\.last)
    }
}
