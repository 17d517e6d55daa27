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
        if let news = recordCatches(in: vault) { console.note(news) }
        vault.catchUp()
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
        let catches = recordCatches(in: vault)
        vault.catchUp()
        if (try? agent.status(revision: vault.revision))?.isFresh == false {
            try? agent.renewInBackground(key: vault.key)
        }
        return [catches].compactMap { $0 } + vault.takeNotices().map { $0.problem.capitalizedFirst + "." }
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

    /// Puts the GETs that were caught while the vault was locked in the album. Returns the words that say so, or nil.
    ///
    /// Call it before syncing, since another machine may have purged the account that a catch needs.
    func recordCatches(in vault: OpenVault) -> String? {
        guard !vault.file.isReadOnly, let agent = try? agent else { return nil }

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
                Failure(reporting: error).located(in: "a GET that you caught is not in the album yet"))
            return nil
        }
    }

    package func passOnWarnings(of vault: OpenVault) {
        for notice in vault.takeNotices() { console.warn(notice) }
        for warning in vault.takeWarnings() { warnOnce(warning) }
    }

    package func warnOnce(_ warning: Failure) {
        guard !givenWarnings.contains(warning) else { return }
        givenWarnings.append(warning)
        console.warn(warning)
    }
}
