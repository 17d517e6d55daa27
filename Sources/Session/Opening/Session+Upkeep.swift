import Agent
import Game
import Vault

/// The work that goes on around a session's commands. None of it can fail a command.
extension Session {

    /// Gives what news and warnings are due, and sees that the agent is up to date, without waiting for it.
    /// It runs after every command, and before one waits for the user.
    package func settle() {
        tellOfNewKeys()
        guard case .open(let vault) = state, let agent = try? agent else { return }
        passOnWarnings(of: vault)
        guard refreshedRevision != vault.revision else { return }
        refreshedRevision = vault.revision

        do {
            let isFresh = try agent.ensureRunning(revision: vault.revision)?.isFresh ?? false
            if !isFresh { try agent.renewInBackground(key: vault.key) }
        } catch AgentClient.Problem.notRunning {
            // The user has turned it off.
        } catch {
            warnOnce(Failure(reporting: error))
        }
    }

    /// Records the agent's catches and syncs, once the vault has been opened.
    func catchUp(_ vault: OpenVault) {
        recordCatches(in: vault)
        vault.catchUp()
        revealUnseenCatches(in: vault)
        passOnWarnings(of: vault)
        // A shell that stays open has to look at the agent again.
        refreshedRevision = nil
        if readsFollowedOnOpening { importFollowedBackups() }
        readsFollowedOnOpening = false
    }

    /// Records catches and syncs, for a shell that is left open. Returns sentences on what changed.
    ///
    /// It does not print them, since a line may be half typed.
    package func syncQuietly() -> [String] {
        guard case .open(let vault) = state, let agent = try? agent else { return [] }

        host.fileProxy?.allow(VaultPlace.syncTimeLimit)
        let catchCount = recordCatches(in: vault)
        vault.catchUp()
        if (try? agent.status(revision: vault.revision))?.isFresh == false {
            try? agent.renewInBackground(key: vault.key)
        }
        let catches = catchCount == 0 ? [] : ["Caught \(catchCount.counting("GET")). Your next command turns it over."]
        return catches + vault.takeNotices().map { $0.problem.capitalizedFirst + "." }
    }

    /// Tells of accounts that have a new key from a backup or a sync.
    ///
    /// The vault says what is still to be told, so the news outlives a popup that closes or a command that is killed.
    func tellOfNewKeys() {
        guard areMessagesSeen, case .open(let vault) = state else { return }
        let changed = vault.contents.untoldKeyChanges
        guard !changed.isEmpty else { return }

        for entry in changed {
            console.note("\(entry.label.shown) has a new key. `checkem restore` lists the old one.", .caution)
        }
        _ = try? vault.update(timeout: VaultFile.gameLockTimeout) { $0.markKeyChangesTold() }
    }

    func warnOfUnusableEntries(in vault: OpenVault) {
        let count = vault.contents.setAsideCount
        guard count > 0 else { return }

        let entries = count.counting("entry", plural: "entries")
        console.warn(
            Failure(
                "\(entries) in the vault cannot be used by this version",
                remedy: "nothing is lost; a newer checkem may read it"))
    }

    package func passOnWarnings(of vault: OpenVault) {
        for notice in vault.takeNotices() { console.warn(notice) }
        for warning in vault.takeWarnings() { warnOnce(warning) }
    }

    /// Gives a person each of the vault's warnings at most once a day, for a command that is run many times over.
    package func passOnWarningsOnceADay() {
        guard case .open(let vault) = state, console.reachesPerson, let holders = try? agent.holders else { return }
        let day = host.clock.now.unixSeconds / Duration.days(1).wholeSeconds
        for warning in vault.takeWarnings() where holders.makeMark("warned-\(day)-\(warning.problem.stableHash)") {
            warnOnce(warning)
        }
    }

    package func warnOnce(_ warning: Failure) {
        guard !givenWarnings.contains(warning) else { return }
        givenWarnings.append(warning)
        console.warn(warning)
    }
}
