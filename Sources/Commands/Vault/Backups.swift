import Session
import Terminal
import Vault

/// Opens each backup, to say what it holds.
struct ListBackups: Command {
    static let about: About = About(
        "backups", topic: .vault, summary: "List the automatic backups",
        details: """
            There is one for each of the last 20 changes to accounts, beside the vault, and each is listed with its \
            change. They guard against damage and mistakes, not against losing the disk; `checkem sync` does that.
            """,
        examples: ["backups"])

    func run(_ call: Call) throws {
        let backups = try call.session.file.backups.all
        let vault = try backups.isEmpty ? call.session.open().stored : healthyVault(call.session)
        for folder in vault?.formerBackupFolders ?? [] {
            call.console.note("Backups from before the vault was moved are in \(folder.sanitized); --vault reads one.")
        }
        guard !backups.isEmpty else {
            return call.console.note("There are no backups yet. The first comes with the next change to accounts.")
        }

        var listed = try inspect(backups, of: vault, call: call)
        for index in listed.indices { listed[index].findChange(since: listed.dropFirst(index + 1).first) }
        guard !call.wantsJSON else { return listed.map(\.json).forEach(call.console.print(json:)) }

        let rows = listed.map { $0.row(now: call.enteredAt) }
        let columns: [Table.Column] = [.number, .fixed, .fixed.dropped(1), .number.dropped(2), .prose]
        call.console.print(lines: Table.lines(columns, rows, display: call.console.display))
    }

    private func inspect(_ backups: [Backup], of vault: OpenVault?, call: Call) throws -> [ListedBackup] {
        var typedKey: VaultKey?

        return try backups.map { backup in
            guard let sealed = try? backup.read() else { return ListedBackup(backup: backup, state: .damaged) }
            if vault == nil, typedKey == nil {
                typedKey = try call.session.key(for: sealed, asking: Passphrases.question)
            }

            let opened = vault?.open(sealed) ?? typedKey.flatMap { try? sealed.open(with: $0) }
            guard let opened else { return ListedBackup(backup: backup, state: .locked) }
            return ListedBackup(backup: backup, state: .good, contents: opened.contents)
        }
    }
}

/// A backup, with what came of opening it.
private struct ListedBackup {
    /// Whether the backup could be opened. The raw values are those of `--json`.
    enum State: String {
        case good, damaged
        case locked = "under another passphrase"
    }

    let backup: Backup
    let state: State
    var contents: Contents?
    /// What changed since the backup before. Nil if either cannot be read, or the earlier one has gone.
    private(set) var change: String?

    private var accountCount: Int? { contents?.entries.count }

    mutating func findChange(since older: ListedBackup?) {
        guard let contents, let before = backup.isFirst ? Contents(Vault()) : older?.contents else { return }
        change = Difference(from: before, to: contents).summary
    }

    var json: [(String, JSON)] {
        [
            ("number", .integer(backup.number)), ("date", .string(TimeText.rfc3339(backup.time))),
            ("accounts", JSON(accountCount)), ("state", .string(state.rawValue)), ("path", .string(backup.path)),
            ("change", JSON(change)),
        ]
    }

    func row(now: Moment) -> [Styled] {
        [
            Styled(String(backup.number), .bold), Styled(TimeText.dateAndClock(backup.time, now: now)),
            Styled(TimeText.relative(backup.time, now: now), .dim),
            Styled(accountCount?.counting("account") ?? ""),
            state == .good ? Styled(change ?? "") : Styled(state.rawValue, .bad),
        ]
    }
}

/// Adds a backup's accounts to the vault, or rebuilds a lost vault from it.
struct RestoreBackup: Command {
    static let about: About = About(
        "backups restore", topic: .vault, summary: "Bring back what a backup has",
        details: """
            1 is the newest. It adds what is missing and removes nothing. A damaged vault is set aside, never deleted.
            """,
        examples: ["backups restore 1"])

    @Argument("N", in: 1...Int.max) private var number: Int

    func run(_ call: Call) throws {
        let file = try call.session.file
        guard let backup = file.backups.all.first(where: { $0.number == number }) else {
            throw Failure("there is no backup \(number)", remedy: "`checkem backups` lists them")
        }
        guard let sealed = try? backup.read() else {
            throw Failure("backup \(number) is damaged", remedy: "`checkem backups` shows the good ones")
        }

        let vault = try healthyVault(call.session)
        let saved =
            try vault?.open(sealed)
            ?? sealed.open(with: call.session.key(for: sealed, asking: "That backup's checkem passphrase: "))
        guard var vault else {
            let (rebuilt, setAside) = try file.rebuild(from: saved)
            if let setAside { call.console.note("The damaged vault is kept as \(setAside.sanitized).") }
            call.session.adopt(rebuilt)
            return call.console.note("Restored the vault, with \(rebuilt.contents.entries.count.counting("account")).")
        }

        // As in `sync`, an unlocked vault is not enough to take on another passphrase.
        let adoptsPassphrase = vault.predates(saved)
        if adoptsPassphrase { vault = try call.session.open(.passphrase).stored }

        let recovered = try vault.restore(from: saved)
        if adoptsPassphrase { call.session.announceAdoptedPassphrase() }
        for entry in recovered { call.console.note("Restored \(entry.label.shown).") }
        if recovered.isEmpty { call.console.note("The vault already has every account in backup \(number).") }
    }
}

/// The open vault, or nil if it is missing or damaged.
private func healthyVault(_ session: Session) throws -> OpenVault? {
    do { _ = try session.file.read() } catch let error as VaultError where error.callsForBackup {
        return nil
    } catch {}
    return try session.open().stored
}
