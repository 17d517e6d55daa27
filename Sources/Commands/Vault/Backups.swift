import CommandSyntax
import Drawing
import Failures
import JSONText
import OneTimeCodes
import Text
import Time
import VaultStore

/// `checkem backups`.
struct ListBackups: Command {
    static let about: About = About(
        "backups", topic: .vault, summary: "List the automatic backups",
        details: """
            There is one for each of the last 20 changes to accounts, beside the vault. They guard against damage and \
            slips, not against losing the disk; `checkem sync` does that.
            """,
        examples: ["backups"])

    func run(_ call: Call) throws {
        let backups = try call.place().file.backups.all
        guard !backups.isEmpty else {
            _ = try call.openStoredVault()
            return call.console.note("There are no backups yet. The first comes with the first account.")
        }

        var keys = try call.healthyVault().map { [$0.key] } ?? []
        let states = try backups.map { backup -> (count: Int?, state: String) in
            guard let sealed = try? backup.read() else { return (nil, "damaged") }
            if keys.isEmpty { keys = [try call.key(for: sealed, asking: "Passphrase: ")] }
            guard let vault = keys.lazy.compactMap({ try? sealed.open(with: $0) }).first else {
                return (nil, "under another passphrase")
            }
            return (Contents(vault).entries.count, "good")
        }
        guard !call.wantsJSON else {
            for (backup, (count, state)) in zip(backups, states) {
                call.console.print(json: [
                    ("number", .integer(backup.number)), ("date", .string(TimeText.rfc3339(backup.time))),
                    ("accounts", JSON(count)),
                    ("state", .string(state)), ("path", .string(backup.path)),
                ])
            }
            return
        }

        let rows = zip(backups, states).map { backup, state in
            [
                Styled(String(backup.number), .bold), Styled(TimeText.dateAndClock(backup.time, now: call.enteredAt)),
                Styled(TimeText.relative(backup.time, now: call.enteredAt), .dim),
                state.count.map { Styled($0.counting("account")) } ?? Styled(state.state, .bad),
            ]
        }
        call.console.print(
            lines: Table.lines([.number, .fixed, .fixed.dropped(1), .prose], rows, display: call.display))
    }
}

/// `checkem backups restore`.
struct RestoreBackup: Command {
    static let about: About = About(
        "backups restore", topic: .vault, summary: "Bring back what a backup has",
        details: """
            1 is the newest. It adds what is missing and removes nothing. A damaged vault is set aside, never deleted.
            """,
        examples: ["backups restore 1"])

    @Argument("N", in: 1...Int.max) private var number: Int

    func run(_ call: Call) throws {
        let file = try call.place().file
        guard let backup = file.backups.all.first(where: { $0.number == number }) else {
            throw Failure("there is no backup \(number)", remedy: "`checkem backups` lists them")
        }
        guard let sealed = try? backup.read() else {
            throw Failure("backup \(number) is damaged", remedy: "`checkem backups` shows the good ones")
        }

        let vault = try call.healthyVault()
        let key =
            try vault.flatMap { $0.key.recipe == sealed.recipe ? $0.key : nil }
            ?? call.key(for: sealed, asking: "Passphrase of that backup: ")
        let saved = try sealed.open(with: key)
        guard let vault else {
            let (rebuilt, setAside) = try file.rebuild(from: saved, key: key)
            if let setAside { call.console.note("The damaged vault is kept as \(setAside.harmless).") }
            try call.keep(rebuilt)
            return call.console.note("Restored the vault, with \(rebuilt.contents.entries.count.counting("account")).")
        }

        let recovered = try vault.recover(from: saved)
        for entry in recovered { call.console.note("Restored \(entry.label.shown).") }
        if recovered.isEmpty { call.console.note("The vault already has every account in backup \(number).") }
    }
}

extension Call {
    fileprivate func key(for sealed: SealedVault, asking question: String) throws -> VaultKey {
        if case .open(let vault) = session.state, vault.key.recipe == sealed.recipe { return vault.key }
        return try opener(asking: question).key(for: sealed)
    }

    /// Nil when the vault is missing or damaged.
    fileprivate func healthyVault() throws -> OpenVault? {
        do { _ = try place().file.read() } catch let error as VaultError where error.callsForBackup {
            return nil
        } catch {}
        return try openStoredVault()
    }
}
