import Basics
import Drawing
import Platform
import PromptAgent
import VaultStore

/// What is remembered of one vault, for one command or for a whole shell. It never writes to the vault.
final class Session {
    /// What the session holds.
    enum State {
        case demo(MemoryVault)
        case locked
        case open(OpenVault)
    }

    /// How long the vault will be kept open.
    enum Lifetime {
        case oneCommand
        /// Until `lock`, or the `idle-lock` setting.
        case untilLocked
    }

    let housekeeping: Housekeeping
    private(set) var state: State
    private let host: Host
    private let vaultOption: String?
    private let lockListener: LockListener?
    private var knownPlace: VaultPlace?
    private var lastActivity: Uptime

    init(_ state: State = .locked, vaultOption: String?, lifetime: Lifetime, host: Host) {
        self.state = state
        self.vaultOption = vaultOption
        self.host = host
        housekeeping = Housekeeping(host: host)
        lockListener = lifetime == .untilLocked ? LockListener(interrupts: host.input.isTerminal) : nil
        lastActivity = host.clock.uptime
    }

    /// Nil while it is locked.
    var contents: Contents? {
        switch state {
        case .demo(let vault): vault.contents
        case .locked: nil
        case .open(let vault): vault.contents
        }
    }

    func place() throws(Failure) -> VaultPlace {
        if case .demo = state {
            throw Failure("the demo has no vault on disk", remedy: "leave it with `exit`, and start `checkem` itself")
        }
        if let knownPlace, lockListener == nil || contents != nil || !knownPlace.hasMoved { return knownPlace }

        let place = try VaultPlace(option: vaultOption, host: host)
        knownPlace = place
        return place
    }

    /// The vault as it is on disk now: the one that is held, or else opened with an agent's key or the passphrase.
    func unlock(with opener: VaultOpener) throws -> VaultOpener.Opening {
        if case .open(let vault) = state {
            if try rereadOrLock() { return VaultOpener.Opening(vault: vault, keySource: .session) }
            opener.console.note("The passphrase has been changed.")
        }

        let opening = try openWithAgentKey(opener) ?? opener.openWithPassphrase()
        keep(opening.vault, console: opener.console)
        return opening
    }

    /// Holds this vault from now on.
    func keep(_ vault: OpenVault, console: Console) {
        state = .open(vault)
        noteActivity()

        do { try lockListener?.listen(among: place().agent.holders) } catch { console.warn(error) }
    }

    /// Catches up with other writers. Returns false, having locked, if one of them has changed the passphrase.
    func rereadOrLock() throws -> Bool {
        guard case .open(let vault) = state else { return true }

        do {
            try vault.refresh()
            return true
        } catch VaultError.keyChanged {
            lock()
            return false
        }
    }

    func lock() {
        guard case .open = state else { return }

        state = .locked
        lockListener?.stopListening()
    }

    /// Ends a command that is waiting or searching, if `lock` has been run elsewhere.
    func stopIfAskedToLock() throws(Failure) {
        guard lockListener?.isAskedToLock == true else { return }
        lock()
        throw Self.lockedMeanwhile
    }

    static let lockedMeanwhile: Failure = Failure(
        "the vault was locked meanwhile", remedy: "run the command again", status: .passphrase)

    func noteActivity() { lastActivity = host.clock.uptime }

    /// Locks if `lock` has been run elsewhere or the user has been away, and says which.
    func lockIfDue() -> String? {
        guard case .open(let vault) = state else { return nil }
        if lockListener?.isAskedToLock == true {
            lock()
            return "Locked from another terminal."
        }

        // A write would otherwise replace the link that now stands at the old path.
        if knownPlace?.hasMoved == true {
            lock()
            return "Locked, because the vault has been moved."
        }

        guard let idle = vault.contents.settings[.idleLock], host.clock.uptime - lastActivity >= idle else {
            return nil
        }
        lock()
        return "Locked after \(DurationText.rough(idle)) without a key press."
    }

    private func openWithAgentKey(_ opener: VaultOpener) throws -> VaultOpener.Opening? {
        // Before the agent is asked, or a `lock` in between would be missed.
        try? lockListener?.listen(among: opener.place.agent.holders)

        var opening: VaultOpener.Opening?
        defer { if opening == nil { lockListener?.stopListening() } }
        opening = try opener.openWithAgentKey()
        return opening
    }
}
