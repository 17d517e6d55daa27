import Session
import Terminal

/// What a command runs with.
struct Call {
    let session: Session
    let wantsJSON: Bool
    /// The moment that Enter was pressed, before any wait for a passphrase.
    let enteredAt: Moment

    var host: Host { session.host }
    var console: Console { session.console }
}
