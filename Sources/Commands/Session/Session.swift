import Platform
import PromptAgent
import Text
import VaultStore

/// One vault and, once it has been unlocked, its contents. It lasts for a command, or for a whole shell.
final class Session {
    let host: Host
    let console: Console
    var passphraseFile: String?
    /// The shell's loop, which lives in a module above this one. Nil inside a shell.
    var startShell: ((ShellSession) throws -> ExitStatus)?
    var hasWarnedOfClock: Bool = false
    /// While `sync` runs, it does its own exchange, and there is more than one passphrase that could be meant.
    var isSyncing: Bool = false

    private let vaultOption: String?
    private var location: (file: VaultFile, agent: AgentClient)?
    private(set) var vault: (any UnlockedVault)?
    private var lockToken: String?
    private var lastActivity: Int = 0
    private var upkeep: AgentUpkeep = AgentUpkeep()
    private var givenWarnings: [Failure] = []

    init(host: Host, console: Console, vaultOption: String?) {
        (self.host, self.console, self.vaultOption) = (host, console, vaultOption)
    }

    var isDemo: Bool { vault is MemoryVault }

    var passphrases: Passphrases {
        Passphrases(
            host: host, option: "passphrase-file", file: passphraseFile,
            command: host.variable("CHECKEM_PASSPHRASE_COMMAND"))
    }

    func file() throws -> VaultFile { try locate().file }

    func agent() throws -> AgentClient { try locate().agent }

    /// The vault as it is now, unlocking it first if need be.
    func unlocked() throws -> any UnlockedVault { try isDemo ? vault ?? opened() : opened() }

    /// The same, for commands that make no sense in the demo. `given` is shown the passphrase, if one was needed.
    func opened(given: (SecretBytes) -> Void = { _ in }) throws -> OpenVault {
        let file = try file()
        do {
            if let open = vault as? OpenVault {
                do {
                    try open.refresh()
                    return ready(open)
                } catch VaultError.keyChanged {
                    lock()
                    console.note("The passphrase has been changed.")
                }
            }
            let sealed = try file.read()
            if passphraseFile == nil, let key = try agent().key,
                let open = try? OpenVault(file: file, sealed: sealed, key: key)
            {
                return adopt(open)
            }
            return try askAndOpen(file, sealed, given: given)
        } catch let error as VaultError {
            throw explained(error, in: file)
        }
    }

    /// Opens the vault with its passphrase, whoever already holds the key.
    func reauthenticated(given: (SecretBytes) -> Void = { _ in }) throws -> OpenVault {
        let file = try file()
        do { return try askAndOpen(file, file.read(), given: given) } catch let error as VaultError {
            throw explained(error, in: file)
        }
    }

    /// The key to a file other than the vault, from the usual sources.
    func key(for sealed: SealedVault, asking question: String = "Passphrase: ") throws -> VaultKey {
        let held = [(vault as? OpenVault)?.key, passphraseFile == nil ? try agent().key : nil].compactMap { $0 }
        if let key = held.first(where: { $0.recipe == sealed.recipe }) { return key }
        return try passphrases.attempt(asking: question) { try sealed.unlock(with: $0).key }
    }

    @discardableResult
    func adopt(_ open: OpenVault) -> OpenVault {
        (vault, lockToken) = (open, location?.agent.folder.lockToken)
        let setAside = open.contents.setAsideCount
        if setAside > 0 {
            console.warn(
                Failure(
                    "\(setAside.counting("entry", plural: "entries")) in the vault cannot be used by this version",
                    remedy: "nothing is lost; a newer checkem may read it"))
        }
        noteActivity()
        return ready(open)
    }

    func startDemo(_ demo: MemoryVault) { vault = demo }

    func lock() { if !isDemo { vault = nil } }

    func noteActivity() { lastActivity = host.clock.uptime }

    /// Locks if `lock` has been run elsewhere or the user has been away, and says which.
    func lockIfDue() -> String? {
        guard let open = vault as? OpenVault else { return nil }
        let idle = open.contents.settings.seconds(.idleLock)
        if location?.agent.folder.lockToken.map({ $0 != lockToken }) == true {
            lock()
            return "Locked from another terminal."
        }
        guard let idle, host.clock.uptime - lastActivity >= idle * 1000 else { return nil }
        lock()
        return "Locked after \(DurationText.rough(Double(idle))) without a key press."
    }

    /// Passes on any warnings, and sees that the agent runs and knows the latest revision, without waiting for it.
    func settle() {
        guard let open = vault as? OpenVault, let agent = location?.agent else { return }
        passOnWarnings(of: open)
        upkeep.renewIfNeeded(open, agent: agent, console: console)
    }

    /// Each is given once, so that a shell does not nag about an absent sync folder.
    private func passOnWarnings(of open: OpenVault) {
        for warning in open.takeWarnings() where !givenWarnings.contains(warning) {
            givenWarnings.append(warning)
            console.warn(warning)
        }
    }

    private func ready(_ open: OpenVault) -> OpenVault {
        if !isSyncing { open.tidy() }
        passOnWarnings(of: open)
        if let agent = location?.agent {
            upkeep.recordClaims(open, agent: agent, console: console, now: host.clock.now)
        }
        return open
    }

    private func askAndOpen(_ file: VaultFile, _ sealed: SealedVault, given: (SecretBytes) -> Void) throws
        -> OpenVault
    {
        let (open, passphrase) = try passphrases.attempt(
            asking: isSyncing ? "This machine's passphrase: " : "Passphrase: "
        ) {
            (try OpenVault(file: file, sealed: sealed, key: VaultKey(passphrase: $0, recipe: sealed.recipe)), $0)
        }
        // Typing takes time, in which another process may have written.
        if passphrases.isTyped { try open.refresh() }
        given(passphrase)
        return adopt(open)
    }

    func explained(_ error: VaultError, in file: VaultFile) -> Failure {
        guard error.report.status != .passphrase else { return error.report }
        guard error.callsForBackup, let backup = file.backups.newestIntact else {
            return error.report.located(in: file.path.harmless)
        }
        let option = vaultOption.map { " --vault " + ShellWords.escaped($0.harmless, inside: nil) } ?? ""
        let date = TimeText.dateAndClock(backup.time, now: host.clock.now)
        let remedy =
            """
            the newest good backup is number \(backup.number), from \(date); run `checkem backups restore \
            \(backup.number)\(option)`
            """
        return Failure(error.report.problem, remedy: remedy).located(in: file.path.harmless)
    }

    private func locate() throws -> (file: VaultFile, agent: AgentClient) {
        guard !isDemo else {
            throw Failure("the demo has no vault on disk", remedy: "leave it with `exit`, and start `checkem` itself")
        }
        if let location { return location }
        let dataFolder =
            host.variable("XDG_DATA_HOME").flatMap { $0.hasPrefix("/") ? $0 : nil }
            ?? host.variable("HOME").map { $0 + "/.local/share" }
        guard let path = vaultOption ?? host.variable("CHECKEM_VAULT") ?? dataFolder.map({ $0 + "/checkem/vault" }),
            !path.isEmpty
        else {
            throw Failure.usage("there is no path for the vault", remedy: "set HOME, or give --vault FILE")
        }
        let file = VaultFile(path: path, files: host.files, clock: host.clock)
        let agent = AgentClient(
            vaultPath: file.path, environment: host.environment, files: host.files, executable: host.executable)
        location = (file, agent)
        return (file, agent)
    }
}
