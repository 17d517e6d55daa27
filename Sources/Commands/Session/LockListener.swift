import Basics
import Platform
import PromptAgent

/// Lets `checkem lock`, run elsewhere, reach a session that keeps the vault open.
final class LockListener {
    /// On a terminal, a `lock` also ends whatever the session is waiting for.
    private let interrupts: Bool
    private var hold: Hold?
    private var alarm: RevocationAlarm?

    init(interrupts: Bool) { self.interrupts = interrupts }

    var isAskedToLock: Bool { hold?.isRevoked == true }

    func listen(among holders: KeyHolders) throws(Failure) {
        guard hold == nil else { return }

        let hold = try holders.join()
        self.hold = hold
        alarm = interrupts ? RevocationAlarm(for: hold) : nil
    }

    func stopListening() {
        let hadAlarm = alarm != nil
        alarm = nil

        // The alarm's interrupt has done its job, and must not cancel the next thing too.
        if hadAlarm, isAskedToLock { Signals.take(.interrupted) }
        hold = nil
    }
}
