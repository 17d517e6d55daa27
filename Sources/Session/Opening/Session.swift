import Agent
import Terminal
import Vault

/// One user's use of one vault, for one command or for a whole shell. It opens the vault, finds an account and hands
/// out its code, and does the upkeep that goes with each, so that a command has nothing to remember.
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

    package var host: Host
    package var console: Console
    package var passphraseFile: String?
    /// Whether the user will see the messages. They will not in a popup that closes, or behind a desktop's menu.
    package var areMessagesSeen: Bool = true
    /// Whether the followed backups are read when the vault is next opened.
    package var readsFollowedOnOpening: Bool = false
    /// The time-based code that was last copied, and what made it. Locking forgets it.
    package var copied: (code: TimedCode, generator: Generator)?

    var state: State
    var lockListener: LockListener?
    var lastActivity: Uptime
    var knownPlace: VaultPlace?
    /// When the vault had last been written as it was opened, before this command could write it.
    var lastWritten: Moment?
    /// The revision for which the agent's schedule is known to be fresh, or on its way.
    var refreshedRevision: String?
    /// The warnings given so far. Each is given once, so that a shell does not nag about an absent sync folder.
    var givenWarnings: [Failure] = []
    var hasWarnedOfClock: Bool = false
    private let vaultOption: String?

    package init(_ state: State = .locked, vaultOption: String?, lifetime: Lifetime, host: Host, console: Console) {
        self.state = state
        self.vaultOption = vaultOption
        self.host = host
        self.console = console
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
    package var isDemo: Bool { if case .demo = state { true } else { false } }

    /// Where the vault is. A locked shell follows it if it is moved.
    package var place: VaultPlace {
        get throws(Failure) {
            if isDemo { throw Self.demoHasNoFile }
            if let knownPlace, lockListener == nil || contents != nil || !knownPlace.hasMoved { return knownPlace }
            let place = try VaultPlace(option: vaultOption, host: host)
            knownPlace = place
            return place
        }
    }

    package var file: VaultFile { get throws(Failure) { try place.file } }
    package var agent: AgentClient { get throws(Failure) { try place.agent } }

    /// Runs one command, which may wait for the sync folder for `timeLimit` in all.
    package func run<Value>(within timeLimit: Duration = VaultPlace.syncTimeLimit, _ command: () throws -> Value)
        rethrows
        -> Value
    {
        host.fileProxy?.allow(timeLimit)
        defer { settle() }
        return try command()
    }
}

extension UnlockedVault {
    /// The vault with its file and keys, which the demo lacks.
    package var stored: OpenVault {
        get throws(Failure) {
            guard let vault = self as? OpenVault else { throw Session.demoHasNoFile }
            return vault
        }
    }
}
