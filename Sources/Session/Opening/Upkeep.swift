import Accounts
import Agent
import Game
import Support
import Terminal
import Vault

/// The work that goes on around a session's commands. None of it can fail a command.
package final class Upkeep {
    /// How far the clock may go back without a warning, since a time service makes small corrections.
    private static let harmlessClockStep: Duration = .seconds(2)

    /// A callback that runs once, when the vault is next opened.
    ///
    /// A shell that reads a pipe opens the vault only for a line that needs it.
    package var afterOpening: ((VaultAccess) -> Void)?
    /// Whether the user will see the messages. They will not in a popup that closes, or behind a desktop's menu.
    package var areMessagesSeen: Bool = true
    /// When the vault had last been written as it was opened, before this command could write it.
    var lastWritten: Moment?

    private let host: Host
    /// The revision for which the agent's schedule is known to be fresh, or on its way.
    private var refreshedRevision: String?
    /// Whether this environment needs its own agent.
    /// Not if the key came from another's, and there is no prompt to feed.
    var needsOwnAgent: Bool = true
    /// The warnings given so far. Each is given once, so that a shell does not nag about an absent sync folder.
    private var givenWarnings: [Failure] = []
    private var hasWarnedOfAgent: Bool = false
    private var hasWarnedOfClock: Bool = false

    init(host: Host) { self.host = host }

    func warnOfUnusableEntries(in vault: OpenVault, console: Console) {
        let count = vault.contents.setAsideCount
        guard count > 0 else { return }

        let entries = count.counting("entry", plural: "entries")
        console.warn(
            Failure(
                "\(entries) in the vault cannot be used by this version",
                remedy: "nothing is lost; a newer checkem may read it"))
    }

    /// Puts the GETs that were caught while the vault was locked in the album. Returns the words that say so, or nil.
    ///
    /// Call it before syncing, since another machine may have purged the account that a catch needs.
    func recordCatches(in vault: OpenVault, agent: AgentClient, console: Console) -> String? {
        guard !vault.file.isReadOnly else { return nil }

        do {
            return try agent.catches.drain { catches in
                let before = vault.contents
                let finds = catches.flatMap {
                    $0.finds(among: before.entries, orElse: before.removed, catalogue: before.catalogue)
                }
                let kept = try vault.update(timeout: VaultFile.gameLockTimeout) { $0.collect(finds) }

                // A script's log is no place for a code that may be live.
                if console.reachesPerson { agent.silence(catches.map(\.ticket)) }
                let isFaceUp = console.reachesPerson && !before.settings[.discreet]
                return Gain(of: kept, to: before.album).newsOfCatches(isFaceUp: isFaceUp)
            } ?? nil
        } catch {
            warnOnce(
                Failure(reporting: error).located(in: "a GET that you caught is not in the album yet"), console: console
            )
            return nil
        }
    }

    /// Notes whether the agent's schedule needs work, so that `refresh` can usually skip it.
    func checkAgent(_ agent: AgentClient, for vault: OpenVault, console: Console) {
        passOnWarnings(of: vault, console: console)

        let status = try? agent.status(revision: vault.revision)
        let isUpToDate = status.map { $0.isFresh && $0.build >= agent.build } ?? false
        refreshedRevision = isUpToDate ? vault.revision : nil
    }

    /// Sees that the agent runs and knows the latest revision, without waiting for it.
    func refresh(_ agent: AgentClient, for vault: OpenVault, console: Console) {
        passOnWarnings(of: vault, console: console)
        guard needsOwnAgent, refreshedRevision != vault.revision else { return }
        refreshedRevision = vault.revision

        do {
            let isFresh = try agent.ensureRunning(revision: vault.revision)?.isFresh ?? false
            if !isFresh { try agent.renewInBackground(key: vault.key) }
        } catch AgentClient.Problem.notRunning {
            // The user has turned it off.
        } catch {
            warnOfAgent(error, console: console)
        }
    }

    func warnIfClockWentBack(console: Console) {
        let now = host.clock.now
        guard let written = lastWritten, written - now > Self.harmlessClockStep, !hasWarnedOfClock else {
            return
        }
        hasWarnedOfClock = true

        let gap = DurationText.rough(written - now)
        console.warn(
            Failure(
                "the clock is \(gap) earlier than the vault's last write, so codes may be wrong",
                remedy: "check it with `checkem doctor --ntp pool.ntp.org`"))
    }

    package func passOnWarnings(of vault: OpenVault, console: Console) {
        for notice in vault.takeNotices() { console.warn(notice) }
        for warning in vault.takeWarnings() { warnOnce(warning, console: console) }
    }

    package func warnOnce(_ warning: Failure, console: Console) {
        guard !givenWarnings.contains(warning) else { return }
        givenWarnings.append(warning)
        console.warn(warning)
    }

    private func warnOfAgent(_ error: any Error, console: Console) {
        if !hasWarnedOfAgent { console.warn(Failure(reporting: error)) }
        hasWarnedOfAgent = true
    }
}
