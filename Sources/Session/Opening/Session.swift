import Accounts
import Agent
import Support
import Terminal
import Vault

/// What is remembered of one vault, for one command or for a whole shell.
package final class Session {
    /// What the session holds.
    package enum State {
        case demo(MemoryVault)
        case locked
        case open(OpenVault)
    }

    /// How long the vault will be kept open.
    package enum Lifetime {
        case oneCommand
        /// Open until `lock`, or until the `idle-lock` setting's time is up.
        case untilLocked
    }

    static let demoHasNoFile: Failure = Failure(
        "the demo has no vault on disk", remedy: "leave it with `exit`, and start `checkem` itself")

    package let upkeep: Upkeep
    /// The time-based code that was last copied, and what made it. Locking forgets it.
    package var copied: (code: TimedCode, generator: Generator)?
    private(set) var state: State
    private let host: Host
    private let vaultOption: String?
    private var lockListener: LockListener?
    private var knownPlace: VaultPlace?
    private var lastActivity: Uptime

    package init(_ state: State = .locked, vaultOption: String?, lifetime: Lifetime, host: Host) {
        self.state = state
        self.vaultOption = vaultOption
        self.host = host
        upkeep = Upkeep(host: host)
        lockListener = lifetime == .untilLocked ? LockListener() : nil
        lastActivity = host.clock.uptime
    }

    /// The unlocked vault, or nil while the session is locked.
    package var vault: (any UnlockedVault)? {
        switch state {
        case .demo(let vault): vault
        case .locked: nil
        case .open(let vault): vault
        }
    }

    package var contents: Contents? { vault?.contents }

    package func place() throws(Failure) -> VaultPlace {
        if case .demo = state { throw Self.demoHasNoFile }
        if let knownPlace, lockListener == nil || contents != nil || !knownPlace.hasMoved { return knownPlace }

        let place = try VaultPlace(option: vaultOption, host: host)
        knownPlace = place
        return place
    }

    /// Holds this vault from now on.
    func keep(_ vault: OpenVault, console: Console) {
        state = .open(vault)
        noteActivity()

        do { try listenForLock() } catch { console.warn(error) }
    }

    func listenForLock() throws(Failure) { try lockListener?.listen(among: place().agent.holders) }

    /// Lets `lock` reach a command that does not usually keep the vault open, while `body` waits for the user.
    package func listeningForLock<Value>(_ body: () throws -> Value) throws -> Value {
        guard lockListener == nil else { return try body() }

        lockListener = LockListener()
        defer { lockListener = nil }
        try listenForLock()
        return try body()
    }

    /// What to poll to learn that `lockIfDue` is worth calling.
    package var lockInterest: Poll.Interest? { lockListener?.interest }

    /// While `body` runs, a `lock` elsewhere also cancels whatever it is waiting for, as Ctrl-C would.
    package func cancellingOnLock<Value>(_ body: () -> Value) -> Value {
        lockListener?.cancelsWaits = true
        defer { lockListener?.cancelsWaits = false }
        return body()
    }

    /// Catches up with other writers. Returns false, having locked, if one of them has changed the passphrase.
    package func rereadOrLock() throws -> Bool {
        guard case .open(let vault) = state else { return true }

        do {
            try vault.refresh()
            return true
        } catch VaultError.keyChanged {
            lock()
            return false
        }
    }

    package func lock() {
        if case .open = state { state = .locked }
        copied = nil
        lockListener?.stopListening()
    }

    /// Ends a command that is waiting or searching, if `lock` has been run elsewhere.
    package func stopIfAskedToLock() throws(Failure) {
        guard lockListener?.isAskedToLock == true else { return }
        lock()
        throw Self.lockedMeanwhile
    }

    package static let lockedMeanwhile: Failure = Failure(
        "the vault was locked meanwhile", remedy: "run the command again", status: .passphrase)

    /// Records catches and syncs, for a shell that is left open. Returns sentences on what changed.
    ///
    /// It does not print them, since a line may be half typed.
    package func syncQuietly(console: Console) -> [String] {
        guard case .open(let vault) = state, let agent = try? place().agent else { return [] }

        host.fileProxy?.allow(VaultPlace.syncTimeLimit)
        let catches = upkeep.recordCatches(in: vault, agent: agent, console: console)
        vault.catchUp()
        if (try? agent.status(revision: vault.revision))?.isFresh == false {
            try? agent.renewInBackground(key: vault.key)
        }
        return [catches].compactMap { $0 } + vault.takeNotices().map { $0.problem.capitalizedFirst + "." }
    }

    package func noteActivity() { lastActivity = host.clock.uptime }

    /// When the session will lock if the user stays away.
    package var idleDeadline: Uptime? {
        guard case .open(let vault) = state else { return nil }
        return vault.contents.settings[.idleLock].map { lastActivity + $0 }
    }

    /// Locks if `lock` has been run elsewhere or the user has been away, and says which.
    package func lockIfDue() -> String? {
        guard case .open(let vault) = state else { return nil }
        if lockListener?.isAskedToLock == true {
            lock()
            return "Locked from another terminal."
        }

        // `lock` could no longer find this session, and a write would replace any link that stands at the old path.
        if knownPlace?.hasMoved == true || !vault.file.exists {
            lock()
            return "Locked, because the vault has been moved."
        }

        guard let idle = vault.contents.settings[.idleLock], host.clock.uptime - lastActivity >= idle else {
            return nil
        }
        lock()
        return "Locked after \(DurationText.rough(idle)) without a key press."
    }
}
