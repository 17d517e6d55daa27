import Session
import Terminal
import Vault

/// Reports on the recovery key from the vault's header, so that it serves someone who has forgotten the passphrase.
struct ShowRecovery: Command {
    static let about: About = About(
        "recovery", topic: .vault, summary: "Say whether there is a recovery key",
        details: """
            A recovery key is kept on paper. It opens the vault, its backups and the sync folder when the passphrase \
            is forgotten, however often that has been changed. This command needs no passphrase.
            """,
        examples: ["recovery"])

    func run(_ call: Call) throws {
        let place = try call.session.place
        // Syncing first shows a recovery key that another machine has just made.
        _ = try? call.session.open(.noQuestions)
        let dates = try place.explainingErrors { try place.file.read() }.recoveryKeyDates

        guard !call.wantsJSON else {
            return call.console.print(json: [
                ("recovery_key", .bool(!dates.isEmpty)), ("made", JSON(dates.first.map(TimeText.rfc3339))),
                ("count", .integer(dates.count)),
            ])
        }

        call.console.print(prose: Self.summary(of: dates, now: call.enteredAt).capitalizedFirst + ".", indent: 0)
        if dates.isEmpty { call.console.tip("`checkem recovery new` makes one.") }
    }

    static func summary(of dates: [Moment], now: Moment) -> String {
        let times = dates.map { "\(TimeText.dateAndClock($0, now: now)) (\(TimeText.relative($0, now: now)))" }

        switch dates.count {
        case 0: return "there is no recovery key, so a forgotten passphrase would lose every account"
        case 1: return "there is a recovery key, made on \(times.joined())"
        default: return "there are \(dates.count) recovery keys, made separately on \(times.joined(separator: " and "))"
        }
    }
}

/// Replaces the recovery key, and shows the new one for the only time.
struct MakeRecoveryKey: Command {
    static let about: About = About(
        "recovery new", topic: .vault, summary: "Make a recovery key, in place of any other",
        details: """
            It asks for the passphrase even when the vault is unlocked. The key is shown once, or printed alone into a \
            pipe, and is stored nowhere. The previous key stops working here at once, and on other machines as they \
            sync.
            """,
        examples: ["recovery new"])

    func run(_ call: Call) throws {
        if call.session.passphrases.isTyped && (try? call.session.file.read())?.recoveryKeyDates.isEmpty == false {
            call.console.tip("This replaces the recovery key that you have. Ctrl-C keeps it.")
        }
        try Self.replaceKey(of: call.session.open(.passphrase).stored, call: call)
    }
}

/// Removes every recovery key.
struct RemoveRecoveryKey: Command {
    static let about: About = About(
        "recovery remove", topic: .vault, summary: "Stop the recovery key from working",
        details: "It asks for the passphrase even when the vault is unlocked.",
        examples: ["recovery remove"])

    func run(_ call: Call) throws {
        let vault = try call.session.open(.passphrase).stored
        guard !vault.recoveryKeys.isEmpty else { return call.console.note("There was no recovery key.") }

        try vault.removeRecoveryKeys()
        call.console.note("Removed the recovery key. Only the passphrase opens the vault now.")
    }
}

/// Opens whatever the recovery key can, and puts it under a new passphrase.
struct UseRecoveryKey: Command {
    static let about: About = About(
        "recovery use", topic: .vault, summary: "Set a new passphrase with the recovery key",
        details: """
            Case, spaces and dashes in the key do not matter, and it goes on working afterwards. A missing or damaged \
            vault is rebuilt from its backups. On a new machine, name the sync folder to start from. Other machines \
            ask for the new passphrase, as after `passwd`. The status is 3 for a wrong key.
            """,
        examples: ["recovery use", "recovery use ~/Sync/checkem"])

    let syncTimeLimit: Duration = VaultPlace.patientTimeLimit

    @Argument("FOLDER", suggesting: .folder) private var path: String?
    @Option(.file("recovery-key-file", "Take the recovery key from a file")) private var keyFile: String?
    @Option(.newPassphraseFile) private var newPassphraseFile: String?

    func run(_ call: Call) throws {
        let place = try call.session.place
        let folder = try path.map(place.file.syncFolder(named:))
        guard folder != nil || !place.file.isUnused else {
            throw Failure(
                "there is no vault at \(place.file.path.sanitized), and no backup",
                remedy: "name the sync folder, as in `checkem recovery use ~/Sync/checkem`, or give --vault")
        }

        let rescue = try place.explainingErrors {
            try RecoveryKeyInput(host: call.host, option: $keyFile.name, file: keyFile).attempt { key in
                try Rescue(place.file, key: key, folder: folder)
            }
        }
        let (vault, setAside) = try rescue.finish(
            with: call.session.newKey(from: newPassphraseFile, or: rescue.kibibytes))

        if let setAside { call.console.note("The damaged vault is kept as \(setAside.sanitized).") }
        let accounts = vault.contents.entries.count.counting("account")
        call.console.note(
            "Recovered the vault, with \(accounts), under the new passphrase. The recovery key still works.")
        call.session.finishPassphraseChange()
        call.session.adopt(vault)
    }
}

extension MakeRecoveryKey {
    private static let advice: String = """
        Write this recovery key down, and keep it away from this computer. It is not shown again. With it and any \
        copy of the vault, `checkem recovery use` gets your accounts back, and so could anyone else.
        """

    static func replaceKey(of vault: OpenVault, call: Call) throws {
        let key = RecoveryKey()
        let hadOne = !vault.recoveryKeys.isEmpty
        let view = call.wantsJSON ? nil : SecretView(call.session)
        let again = "run `checkem recovery new` again"
        var wasSeen = true

        try vault.replaceRecoveryKeys(with: key) {
            if let view {
                let prose = call.console.display.prose(call.console.advice(advice), indent: 1, .plain)
                wasSeen = (try? view.show([" " + Styled(String(utf8: key.text), .bold), ""] + prose)) != nil
                return wasSeen
            }

            do { try print(key, call: call) } catch {
                throw Failure(
                    "the new recovery key could not be shown: \(Failure(reporting: error).problem)",
                    remedy: (hadOne ? "the previous one still works; " : "") + again)
            }
            return true
        }

        guard wasSeen else {
            throw Failure(
                "the new recovery key left the screen before you pressed Enter",
                remedy: (hadOne ? "it works, and so does the previous one" : "it works")
                    + "; unless you wrote it down, " + again)
        }
        if hadOne { call.console.note("The previous recovery key no longer works.") }
        call.console.note(view == nil ? advice : "Made the recovery key.")
    }

    /// Prints the recovery key straight from locked memory, and not through the console's buffer.
    private static func print(_ key: RecoveryKey, call: Call) throws {
        try call.console.flush()
        call.console.makeOutputPrivate()

        let line = SecretBuffer()
        line.append(contentsOf: call.wantsJSON ? JSON.object(["recovery_key": .secret(key.text)]).bytes : key.text)
        line.append(.lineFeed)
        try call.host.output.write(line.bytes)
    }
}
