import Terminal

/// Waits for whatever an interactive screen has to answer. The shell, `watch` and the picker all run on it.
package struct EventLoop {
    package enum Event {
        case key(Key)
        /// The clock shows another second than it did at `since`, or an alarm has rung.
        case tick(since: Moment)
        case resized
        /// The process has resumed, after Ctrl-Z and `fg`.
        case resumed
        /// The user pressed Ctrl-C.
        case interrupted
        /// The session has locked, for the reason in this sentence.
        case locked(String)
    }

    private let session: Session
    private let clock: any TimeSource
    private var keyboard: Keyboard
    private var lastTick: Moment

    package init(keyboard: Descriptor, session: Session, clock: any TimeSource) {
        self.keyboard = Keyboard(keyboard)
        self.session = session
        self.clock = clock
        lastTick = clock.now
    }

    /// Whether a key has been typed ahead.
    package var hasInput: Bool { keyboard.hasInput }

    /// Waits for the next event.
    /// With `alarms`, it sleeps until one of those is readable, and does not tick with the seconds.
    package mutating func next(alarms: [Descriptor]? = nil) -> Event {
        while true {
            // Before a key counts as activity: it may be the first after a long suspend.
            if let reason = session.lockIfDue() { return .locked(reason) }
            if let event = nextSignal() { return event }

            let before = lastTick
            lastTick = clock.now
            if alarms == nil, lastTick != before { return .tick(since: before) }

            if keyboard.hasInput {
                session.noteActivity()
                return .key(keyboard.nextKey())
            }

            let interests = [keyboard.interest, Poll.Interest(Signals.descriptor), session.lockInterest]
            let all = interests.compactMap { $0 } + (alarms ?? []).map { Poll.Interest($0) }
            let ready = Poll.wait(all, for: alarms == nil ? clock.untilNextSecond : nil)
            if alarms?.contains(where: { ready.contains($0.number) }) == true { return .tick(since: before) }
        }
    }

    private func nextSignal() -> Event? {
        let signals = Signals.take([.interrupted, .resumed, .resized])
        if signals.contains(.interrupted) { return .interrupted }
        if signals.contains(.resumed) { return .resumed }
        return signals.isEmpty ? nil : .resized
    }
}
