import Agent
import Vault

/// Where one vault is kept, with the agent that serves it.
package struct VaultPlace {
    /// How long one command waits for the sync folder in all, so that a code is never two seconds late.
    package static let syncTimeLimit: Duration = .milliseconds(1500)
    /// How long a command waits for a folder that it is all about, as `sync` is. Nobody is waiting for a code then.
    package static let patientTimeLimit: Duration = .seconds(20)

    package let file: VaultFile
    package let agent: AgentClient
    /// What `--vault` said, for repeating in advice.
    package let option: String?
    /// The vault's path as the option or a variable gave it, with links not followed.
    private let path: String
    private let files: FileSystem
    private let clock: any TimeSource

    /// Finds the vault from `--vault`, else CHECKEM_VAULT, else the usual path.
    package init(option: String?, host: Host) throws(Failure) {
        let dataFolder =
            host.variable("XDG_DATA_HOME").flatMap { $0.hasPrefix("/") ? $0 : nil }
            ?? host.variable("HOME").map { $0 + "/.local/share" }
        let path = option ?? host.variable("CHECKEM_VAULT") ?? dataFolder.map { $0 + "/checkem/vault" }
        guard let path, !path.isEmpty else {
            throw .usage("there is no path for the vault", remedy: "set HOME, or give --vault FILE")
        }

        self.option = option
        self.path = path
        files = host.files
        clock = host.clock
        file = VaultFile(path: path, files: host.files, syncFiles: host.fileProxy, clock: host.clock)
        agent = AgentClient(
            for: file, environment: host.environment, files: host.files, executable: host.executable)
    }

    /// Whether the path has come to lead to another file, as when a dotfile manager makes it a link.
    var hasMoved: Bool { files.resolved(path) != file.path }

    /// Whether there is neither a vault nor a sign of one, such as a link to a disk that is not mounted.
    package var isUnused: Bool { file.isUnused && brokenLink == nil }

    /// The error with the vault's path, and with the backup to restore if that is the way out.
    package func explain(_ error: VaultError) -> Failure {
        if error == .wrongPassphrase, let sealed = try? file.read() {
            return Self.wrongPassphrase(for: [sealed], command: "checkem recovery use\(vaultOption)")
        }
        guard error.report.status != .passphrase else { return error.report }
        if error == .missing, let link = brokenLink {
            let backups = file.backups.all.isEmpty ? "" : "; if it is lost, see `checkem backups\(vaultOption)`"
            return Failure(
                "\(link.sanitized) is a link to \(files.resolved(link).sanitized), which is missing",
                remedy: "mount its disk or put it back, or fix the link" + backups)
        }
        guard error.callsForBackup, let backup = file.backups.newestIntact else {
            return error.report.located(in: file.path.sanitized)
        }

        let date = TimeText.dateAndClock(backup.time, now: clock.now)
        let command = "checkem backups restore \(backup.number)\(vaultOption)"
        let remedy = "the newest good backup is number \(backup.number), from \(date); run `\(command)`"
        return Failure(error.report.problem, remedy: remedy).located(in: file.path.sanitized)
    }

    /// Runs `body`, and explains any `VaultError` that it throws.
    package func explainingErrors<Value>(_ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let error as VaultError { throw explain(error) }
    }

    /// Runs `body`.
    /// If it throws for a wrong passphrase, the error mentions any recovery key to the sync folder's files.
    static func mentioningRecovery<Value>(in files: [SealedVault], folder: SyncFolder, _ body: () throws -> Value)
        throws
        -> Value
    {
        do {
            return try body()
        } catch VaultError.wrongPassphrase {
            let path = ShellWords.escaped(folder.path.sanitized, inside: nil)
            throw wrongPassphrase(for: files, command: "checkem recovery use \(path)")
        }
    }

    private static func wrongPassphrase(for files: [SealedVault], command: String) -> Failure {
        let failure = VaultError.wrongPassphrase.report
        guard files.contains(where: { !$0.recoveryKeyDates.isEmpty }) else { return failure }

        let remedy = "if you have forgotten it, `\(command)` sets a new one with your recovery key"
        return Failure(failure.problem, remedy: remedy, status: failure.status)
    }

    /// The vault's path or one of its folders, if that is a link to nothing.
    private var brokenLink: String? {
        sequence(first: path) { $0.folder == $0 ? nil : $0.folder }.first {
            files.status($0, followingLinks: false)?.kind == .link && files.status($0) == nil
        }
    }

    private var vaultOption: String { option.map { " --vault " + ShellWords.escaped($0.sanitized, inside: nil) } ?? "" }
}
