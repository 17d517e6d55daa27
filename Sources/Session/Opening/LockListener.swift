import Agent

/// Lets `checkem lock`, run elsewhere, reach a session that keeps the vault open.
final class LockListener {
    private var hold: Hold?
    private var alarm: RevocationAlarm?

    /// Whether a `lock` also ends whatever the process is waiting for.
    var cancelsWaits: Bool = false {
        didSet { updateAlarm() }
    }

    var isAskedToLock: Bool { hold?.isRevoked == true }

    var interest: Poll.Interest? { hold?.interest }

    func listen(among holders: KeyHolders) throws(Failure) {
        guard hold == nil else { return }

        hold = try holders.join()
        updateAlarm()
    }

    func stopListening() {
        stopAlarm()
        hold = nil
    }

    private func updateAlarm() {
        stopAlarm()
        if cancelsWaits, let hold { alarm = RevocationAlarm(for: hold) }
    }

    private func stopAlarm() {
        guard alarm != nil else { return }
        alarm = nil

        // The alarm's interrupt has done its job, and must not cancel the next thing too.
        if isAskedToLock { Signals.take(.interrupted) }
    }
}
