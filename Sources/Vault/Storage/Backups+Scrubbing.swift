extension Backups {
    /// When the backups are rewritten.
    enum Scrubbing {
        case now
        /// Only if a backup shows that an earlier scrub was cut short.
        case ifUnfinished
    }

    /// What has to be done with one backup.
    private enum Need {
        case nothing
        case rewriting(Vault)
        /// Delete it: it is no use as a backup, yet most of it may still be readable with an old key.
        case deleting
        /// Name it in a warning: it cannot be read, or there is no key for it.
        case naming
    }

    /// Gives every backup the vault's present keys, and takes the purged secrets out. Returns those it could not open.
    func scrub(_ when: Scrubbing, toMatch current: KeyedVault, recoveryKey: RecoveryKey?) throws -> [String] {
        do {
            let needs = try list().map { (path: $0.path, need: need(of: $0, toMatch: current, recoveryKey)) }
            let stale = needs.compactMap { path, need in
                if case .rewriting(let vault) = need { (path: path, vault: vault) } else { nil }
            }
            guard when == .now || !stale.isEmpty else { return [] }

            for case (let path, .deleting) in needs { try files.removeIfPresent(path) }
            for (path, vault) in stale.reversed() {
                try write(SealedVault(sealing: KeyedVault(vault: vault, ring: current.ring)), to: path)
            }
            return needs.compactMap { path, need in if case .naming = need { path } else { nil } }
        } catch {
            let reason = Failure(reporting: error).problem
            throw Failure(
                "the backups could not be rewritten, so they may still open with an old passphrase or recovery key, or hold a purged account: \(reason)",
                remedy: recoveryKey == nil
                    ? "the next command that opens the vault tries again"
                    : "fix that, and run `checkem recovery use` again")
        }
    }

    private func need(of backup: Backup, toMatch current: KeyedVault, _ recoveryKey: RecoveryKey?) -> Need {
        let sealed: SealedVault
        do {
            // One that stays unreadable must not hold up the rest for ever, so a passing fault gets its second try now.
            sealed = try (try? backup.read()) ?? backup.read()
        } catch VaultError.damaged, VaultError.notAVault {
            return .deleting
        } catch {
            return .naming
        }

        let opened = sealed.open(withKeyFrom: current.ring)?.vault ?? recoveryKey.flatMap { try? sealed.open(with: $0) }
        guard let old = opened else { return .naming }

        var vault = old
        vault.forgetSecrets(purgedIn: current.vault)
        vault.recoveryKeys = current.vault.recoveryKeys
        return vault == old && sealed.kdf == current.key.kdf ? .nothing : .rewriting(vault)
    }
}

extension Vault {
    mutating func forgetSecrets(purgedIn later: Vault) {
        local.followed = local.followed.withoutPasswords(forgottenIn: later.local.followed)

        for (id, record) in later.records where records[id]?.origin != nil {
            if record.isPurged {
                records[id] = record
            } else {
                records[id]?.fields.forgetNotes(purgedIn: record.fields)
            }
        }
    }
}
