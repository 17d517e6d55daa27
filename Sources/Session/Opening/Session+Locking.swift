import Vault

/// When a session lets go of the key.
extension Session {
    func listenForLock() throws(Failure) { try lockListener?.listen(among: agent.holders) }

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
