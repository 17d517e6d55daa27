/// Hears when the screen locks or the machine is about to sleep, from logind and from the desktops' screen savers.
package struct ScreenWatch {
    /// A reason to lock.
    package enum Event {
        case screenLocked
        /// The machine is about to sleep. logind waits, for a few seconds at most, until `allowSleep` is called.
        case goingToSleep
    }

    /// One bus, and the signals that are wanted from it.
    private struct Subscription {
        let rules: [String]
        var bus: Bus?

        /// Connects to the bus if need be, and returns whether the connection has changed.
        /// A bus that has gone is tried again whenever the agent wakes.
        @discardableResult
        mutating func connect(to address: String?) -> Bool {
            if bus?.address == address, bus?.isConnected != false { return false }

            bus = address.flatMap(Bus.init)
            for rule in rules { bus?.call(Bus.daemon, "AddMatch", [.string("type='signal'," + rule)]) }
            return true
        }
    }

    private static let screenSavers: [String] = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"]

    private var system: Subscription = Subscription(rules: [
        "interface='org.freedesktop.login1.Manager',member='PrepareForSleep'",
        "interface='org.freedesktop.login1.Session'",
        "member='PropertiesChanged',arg0='org.freedesktop.login1.Session'",
    ])
    private var session: Subscription = Subscription(
        rules: screenSavers.map { "interface='org.\($0).ScreenSaver',member='ActiveChanged'" })

    /// logind's delay lock: while it is open, the machine waits for us before it sleeps.
    private var inhibitor: Descriptor?
    private var delaysSleep: Bool = false
    /// The paths of the sessions and screen savers that have said that they are locked.
    private var lockedScreens: Set<String> = []

    package init() {}

    package var interests: [Poll.Interest] { [system.bus?.interest, session.bus?.interest].compactMap { $0 } }

    package var isScreenLocked: Bool { !lockedScreens.isEmpty }

    /// Listens on the buses at these addresses. With `delayingSleep`, the machine waits for `allowSleep`.
    package mutating func listen(systemBus: String?, sessionBus: String?, delayingSleep: Bool) {
        if system.connect(to: systemBus) || delayingSleep != delaysSleep {
            delaysSleep = delayingSleep
            requestInhibitor()
        }

        // The screen may be locked already, as when the agent is started over SSH.
        guard session.connect(to: sessionBus) else { return }
        for name in Self.screenSavers {
            session.bus?.call("org.\(name).ScreenSaver", "GetActive", [], startsService: false)
        }
    }

    /// What has happened since the last call. The sender does not matter, since locking is always safe.
    package mutating func takeEvent() -> Event? {
        var event: Event?
        for message in (system.bus?.receive() ?? []) + (session.bus?.receive() ?? []) {
            switch (message.member, message.number, message.flags["LockedHint"]) {
            case ("PrepareForSleep", 1, _): event = .goingToSleep
            case ("PrepareForSleep", 0, _) where inhibitor == nil: requestInhibitor()
            case ("Lock", _, _), ("ActiveChanged", 1, _), (_, _, true?):
                lockedScreens.insert(message.path)
                event = event ?? .screenLocked
            case ("Unlock", _, _), (_, _, false?): lockedScreens.remove(message.path)
            // Our own desktop is back, whatever other users' sessions are doing.
            case ("ActiveChanged", 0, _): lockedScreens = []
            // `GetActive` is the only call whose answer is a number, and `Inhibit` the only one with a descriptor.
            case (_, 1, _) where message.answers != 0: lockedScreens.insert(message.sender)
            default: if message.answers != 0, let descriptor = message.descriptor { inhibitor = descriptor }
            }
        }
        return event
    }

    package mutating func allowSleep() { inhibitor = nil }

    private mutating func requestInhibitor() {
        inhibitor = nil
        guard delaysSleep else { return }

        let arguments = ["sleep", "checkem", "Locking the vault", "delay"].map(Bus.Value.string)
        system.bus?.call("org.freedesktop.login1", "Inhibit", arguments, interface: "org.freedesktop.login1.Manager")
    }
}
