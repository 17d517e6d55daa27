import Session
import Terminal
import Vault

/// Joins, leaves or exchanges changes with a shared folder.
struct Sync: Command {
    static let about: About = About(
        "sync", topic: .vault, summary: "Sync with your other machines through a shared folder",
        details: """
            Name a folder that Syncthing, Dropbox, git or a USB stick carries between your machines, once on each. \
            From then on, any command that opens the vault syncs it. Everything in the folder is encrypted.
            On a machine with no vault, it starts from the folder's. If another machine has a different passphrase, it \
            asks for that once. It lists each machine and when it last wrote, and the status is 1 unless this one is \
            both sending and receiving.
            """,
        examples: ["sync ~/Sync/checkem", "sync", "sync --off"])

    let syncTimeLimit: Duration = VaultPlace.patientTimeLimit

    @Argument("FOLDER", suggesting: .folder) private var path: String?
    @Option(.flag("off", "Stop syncing this machine")) private var stops: Bool
    @Option(.filePassphraseFile) private var passwordFile: String?

    func run(_ call: Call) throws {
        if stops { return try stop(call) }

        var unlocker = SyncUnlocker(
            session: call.session, others: Passphrases(forOtherFile: passwordFile, host: call.host))
        let reading = try readFolder(with: &unlocker)
        let opened = try unlocker.lockedFile(in: reading)

        let vault = try unlocker.openOwnVault()
        let before = vault.contents.entries.count
        let report = try vault.sync(with: reading, opened: opened, isNamed: path != nil)

        if report.hasAdoptedPassphrase { call.session.announceAdoptedPassphrase() }
        show(report, call: call)
        call.session.passOnWarnings(of: vault)

        let after = vault.contents.entries.count
        call.session.importFollowedBackups()

        for problem in report.problems { call.console.report(problem.report) }
        guard report.problems.isEmpty else { throw QuietExit(status: .failure) }
        call.console.note(summary(of: report, in: reading.folder, accounts: (before, after)))
    }

    private func stop(_ call: Call) throws {
        guard path == nil else { throw Failure.usage("--off takes no folder", remedy: "write `checkem sync --off`") }

        let vault = try call.session.open(.noSync).stored
        guard let folder = vault.syncFolder else { return call.console.note("This vault was not syncing.") }

        try vault.stopSyncing()
        call.console.note("Stopped syncing. The files in \(folder.path.sanitized) were left as they are.")
    }

    /// Reads the sync folder. A folder that is named is created if need be, and so is the vault.
    private func readFolder(with unlocker: inout SyncUnlocker) throws -> FolderReading {
        let file = try unlocker.session.file
        let named = try path.map(file.syncFolder(named:))
        if let named, !file.exists { return try unlocker.startVault(from: named) }

        let vault = try unlocker.openOwnVault()
        guard let folder = named ?? vault.syncFolder else {
            throw Failure(
                "this vault does not sync yet", remedy: "name a shared folder, as in `checkem sync ~/Sync/checkem`")
        }

        try named?.create()
        return try folder.read()
    }

    private func show(_ report: SyncReport, call: Call) {
        guard !call.wantsJSON else { return report.machines.map(\.json).forEach(call.console.print(json:)) }

        let rows = report.machines.map { $0.row(now: call.host.clock.now) }
        let columns: [Table.Column] = [.label, .fixed, .fixed.dropped(2), .prose, .fixed.dropped(1)]
        call.console.print(lines: Table.lines(columns, rows, display: call.console.display))

        for machine in report.machines {
            if let advice = machine.advice(given: report.problems) { call.console.warn(advice) }
        }
    }

    private func summary(of report: SyncReport, in folder: SyncFolder, accounts: (before: Int, after: Int)) -> String {
        let others = report.machines.count { $0.standing == .merged }
        let company =
            others == 0
            ? "No other machine is there yet" : "Merged with \(others.counting("other copy", plural: "other copies"))"
        let gain = accounts.after > accounts.before ? ", \((accounts.after - accounts.before).grouped) of them new" : ""
        return "Syncing through \(folder.path.sanitized). \(company); \(accounts.after.counting("account"))\(gain)."
    }
}

extension SyncReport.Machine {
    fileprivate var json: [(String, JSON)] {
        [
            ("machine", JSON(name)), ("written", .string(TimeText.rfc3339(written))),
            ("state", .string(standing.rawValue)), ("file", .string(file)),
        ]
    }

    fileprivate func row(now: Moment) -> [Styled] {
        let style: Style =
            switch standing {
            case .own, .merged: .good
            case .outdated: .caution
            case .locked, .unusable: .bad
            }

        return [
            name.map { Styled($0.sanitized, .bold) } ?? Styled("unnamed", .dim),
            Styled(TimeText.relative(written, now: now)), Styled(TimeText.dateAndClock(written, now: now), .dim),
            Styled(standing.rawValue, style), Styled(file.sanitized, .dim),
        ]
    }

    /// A warning about a machine or file that needs attention, but does not keep this one from sending or receiving.
    fileprivate func advice(given problems: [SyncProblem]) -> Failure? {
        let who = name.map { "\($0) (\(file))".sanitized } ?? file.sanitized
        switch standing {
        case .outdated where problems.isEmpty:
            return Failure(
                "\(who) is still under an old passphrase, so it neither sends nor receives changes",
                remedy:
                    "run \"checkem sync\" there, and give it this machine's passphrase; if it is gone for good, delete its file"
            )
        case .unusable where !problems.contains(.unusable(file: file)) && !problems.contains(.forbidden(file: file)):
            return SyncProblem.unusable(file: file).report
        case .own, .merged, .locked, .outdated, .unusable:
            return nil
        }
    }
}
