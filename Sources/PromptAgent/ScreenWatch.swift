import Platform

/// Hears when the screen locks or the machine is about to sleep, from logind and from the desktops' screen savers.
struct ScreenWatch {
    /// One bus, and the signals that are wanted from it.
    private struct Subscription {
        let rules: [String]
        var bus: Bus?

        /// A bus that has gone is tried again whenever the agent wakes.
        mutating func connect(to address: String?) {
            if bus?.address == address, bus?.isConnected != false { return }

            bus = address.flatMap(Bus.init)
            for rule in rules { bus?.call(Bus.daemon, "AddMatch", [.string("type='signal'," + rule)]) }
        }
    }

    private static let screenSavers: [String] = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"]

    private var system: Subscription = Subscription(rules: [
        "interface='org.freedesktop.login1.Manager',member='PrepareForSleep'",
        "interface='org.freedesktop.login1.Session',member='Lock'",
    ])
    private var session: Subscription = Subscription(
        rules: screenSavers.map { "interface='org.\($0).ScreenSaver',member='ActiveChanged'" })

    var interests: [Poll.Interest] { [system.bus?.interest, session.bus?.interest].compactMap { $0 } }

    /// Nil stops listening on that bus.
    mutating func listen(systemBus: String?, sessionBus: String?) {
        system.connect(to: systemBus)
        session.connect(to: sessionBus)
    }

    /// Whether it has happened since the last call. Who says so does not matter, since locking is always safe.
    func takeSignal() -> Bool {
        let messages = (system.bus?.receive() ?? []) + (session.bus?.receive() ?? [])

        return messages.contains { message in
            message.member == "Lock"
                || (["PrepareForSleep", "ActiveChanged"].contains(message.member) && message.number == 1)
        }
    }
}
