import Drawing
import Failures
import LockedMemory
import Platform
import PromptAgent
import Text
import Time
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
    /// Set for a shell or `watch`, which keep the vault open for long enough that `checkem lock` has to reach them.
    private var staysOpen: Bool = false
    private var hold: Hold?
    private var revocationAlarm: RevocationAlarm?
    /// Whether the key came from the agent of another environment.
    private var keyIsBorrowed: Bool = false
    private var lastActivity: Uptime = Uptime(sinceBoot: .zero)
    private var upkeep: AgentUpkeep = AgentUpkeep()
    private var givenWarnings: [Failure] = []

    init(host: Host, console: Console, vaultOption: String?) {
        self.host = host
        self.console = console
        self.vaultOption = vaultOption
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
            if let open = try openWithAgentKey(file, sealed) { return adopt(open) }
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
        if let key = (vault as? OpenVault)?.key, key.recipe == sealed.recipe { return key }
        if let key = try agentKey(for: sealed) { return key }
        return try passphrases.attempt(asking: question) { try sealed.unlock(with: $0).key }
    }

    @discardableResult
    func adopt(_ open: OpenVault) -> OpenVault {
        vault = open
        holdIfNeeded()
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

    func lock() {
        guard !isDemo else { return }
        vault = nil
        releaseHold()
    }

    /// From now on, `checkem lock` elsewhere reaches this session.
    func stayOpen() {
        staysOpen = true
        if vault != nil { holdIfNeeded() }
    }

    private func holdIfNeeded() {
        guard staysOpen, hold == nil, let agent = location?.agent else { return }
        do {
            hold = try agent.holders.join()
            revocationAlarm = host.input.isTerminal ? hold.flatMap(RevocationAlarm.init(for:)) : nil
        } catch {
            console.warn(error)
        }
    }

    private func releaseHold() {
        let hadAlarm = revocationAlarm != nil
        revocationAlarm = nil
        // The alarm's interrupt has done its job, and must not cancel the next thing too.
        if hadAlarm, hold?.isRevoked == true { Signals.take(.interrupted) }
        hold = nil
    }

    private func openWithAgentKey(_ file: VaultFile, _ sealed: SealedVault) throws -> OpenVault? {
        // Before the agent is asked, or a `lock` in between would be missed.
        holdIfNeeded()
        if let key = try agentKey(for: sealed), let open = try? OpenVault(file: file, sealed: sealed, key: key) {
            return open
        }
        releaseHold()
        return nil
    }

    /// The key from this environment's agent, or else from one that was unlocked in another.
    private func agentKey(for sealed: SealedVault) throws -> VaultKey? {
        guard passphraseFile == nil else { return nil }

        let own = try agent()
        if let key = key(from: own, for: sealed) { return key }

        let key = own.others.lazy.compactMap { self.key(from: $0, for: sealed) }.first
        keyIsBorrowed = key != nil
        return key
    }

    private func key(from agent: AgentClient, for sealed: SealedVault) -> VaultKey? {
        guard let status = try? agent.status() else { return nil }
        if status.isLockedByUpgrade {
            console.note("The vault was locked when checkem was upgraded. `checkem unlock` opens it again.")
        }
        return agent.key(given: status).flatMap { $0.recipe == sealed.recipe ? $0 : nil }
    }

    func noteActivity() { lastActivity = host.clock.uptime }

    /// Locks if `lock` has been run elsewhere or the user has been away, and says which.
    func lockIfDue() -> String? {
        guard let open = vault as? OpenVault else { return nil }
        let idle = open.contents.settings[.idleLock]
        if hold?.isRevoked == true {
            lock()
            return "Locked from another terminal."
        }
        guard let idle, host.clock.uptime - lastActivity >= idle else { return nil }
        lock()
        return "Locked after \(DurationText.rough(idle)) without a key press."
    }

    /// Passes on any warnings, and sees that the agent runs and knows the latest revision, without waiting for it.
    func settle() {
        guard let open = vault as? OpenVault, let agent = location?.agent else { return }
        passOnWarnings(of: open)
        // Cron has no prompt to feed, so it needs no agent of its own.
        guard !keyIsBorrowed || host.terminal() != nil else { return }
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
        if !isSyncing { open.catchUp() }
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
