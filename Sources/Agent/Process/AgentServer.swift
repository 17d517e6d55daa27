import Vault

/// The background process. It sleeps until a client, a timer or the desktop has something for it.
package struct AgentServer {
    /// The socket that `AgentClient` passes on. The lock comes as the next descriptor, and just stays open.
    package static let listener: Descriptor = Descriptor(borrowing: 3)

    private let folder: RuntimeFolder
    private let clock: any TimeSource
    private let socketInode: UInt
    private let scheduleAlarm: Alarm
    private let keyAlarm: Alarm
    private let removals: ChangeWatch
    private let vault: VaultFile
    private let holders: KeyHolders
    /// The hold through which `checkem lock` reaches the agent. It is kept for as long as the key is.
    private var hold: Hold?
    private var state: AgentState
    private let connections: Connections
    private var notifier: Notifier<NoticeSubject> = Notifier()
    private var screenWatch: ScreenWatch = ScreenWatch()
    private let systemBusAddress: String?
    private var published: LiveGet?

    package init(serving agent: AgentClient, clock: any TimeSource) throws(SystemError) {
        folder = agent.folder
        vault = agent.vault
        holders = agent.holders
        systemBusAddress = agent.systemBusAddress
        self.clock = clock
        scheduleAlarm = try Alarm(.wallTime)
        keyAlarm = try Alarm(.uptime)
        removals = try ChangeWatch(removalsIn: folder.path)
        socketInode = try folder.files.calls.status(folder.socket, followingLinks: false).inode
        state = AgentState(clock: clock, build: agent.build, busAddress: agent.busAddress, store: agent.catches.store)
        connections = Connections(listener: Self.listener)
    }

    package mutating func run() {
        Signals.catchTermination()

        // Once the vault is somewhere else, commands look for another agent.
        while folder.files.resolved(vault.givenPath) == vault.path {
            catchUp()
            let ready = Poll.wait(interests, for: connections.timeout)
            if Signals.take(.terminated) == .terminated { break }

            if ready.contains(removals.descriptor.number) {
                removals.acknowledge()
                guard ownsSocket else { break }
            }

            if let event = screenWatch.takeEvent(), state.locksWithScreen { lock(for: event) }

            for subject in notifier.takeClicks() { collect(clicked: subject) }
            connections.serve(ready: ready) { answer($0) }
        }

        // A click would do nothing from now on.
        notifier.show(only: [], at: clock.now, busAddress: state.busAddress)

        // Without its socket, these files may already be a successor's.
        guard ownsSocket else { return }

        publish(nil)
        try? folder.files.removeIfPresent(folder.socket)
    }

    private mutating func lock(for event: ScreenWatch.Event) {
        state.lock()
        dropKeyIfDue()

        switch event {
        case .screenLocked:
            holders.tellAllToLock()
        case .goingToSleep:
            _ = try? holders.lockAll()
            screenWatch.allowSleep()
        }
    }

    private mutating func collect(clicked subject: NoticeSubject) {
        do {
            try state.clicked(subject)
        } catch {
            let server = state.busAddress.map(NotificationServer.init)
            server?.post(title: "That GET was not collected", text: error.problem.capitalizedFirst + ".")
        }
    }

    private var interests: [Poll.Interest] {
        let own = [scheduleAlarm.descriptor, keyAlarm.descriptor, removals.descriptor, Signals.descriptor]
        let lockRequests = [hold?.interest].compactMap { $0 }
        return own.map { Poll.Interest($0) } + connections.interests + notifier.interests + screenWatch.interests
            + lockRequests
    }

    private mutating func answer(_ request: Request) -> JSON {
        dropKeyIfDue()
        if case .unlock = request { hold = (try? holders.join()).flatMap { $0.interest == nil ? nil : $0 } }

        let reply = state.answer(request)
        dropKeyIfDue()
        // Before the reply, since the prompt is drawn as soon as these commands end.
        switch request {
        case .silence, .catchGets, .unlock: showGets()
        default: break
        }
        return reply
    }

    /// Drops the key once it has expired, or `checkem lock` has revoked it or can no longer reach the agent.
    /// `lock` finds the agent by the vault's path, so it cannot once the vault has been moved.
    private mutating func dropKeyIfDue() {
        state.dropExpiredKey()
        if state.hasKey, hold?.isRevoked ?? true || !vault.exists { state.lock() }
        guard !state.hasKey, hold != nil else { return }

        // `checkem lock` waits for the hold to end, and everything has to be face down by then.
        showGets()
        hold = nil
    }

    private var ownsSocket: Bool { folder.files.status(folder.socket, followingLinks: false)?.inode == socketInode }

    private mutating func catchUp() {
        dropKeyIfDue()
        // Even with the setting off, notifications have to know of a locked screen.
        screenWatch.listen(
            systemBus: systemBusAddress, sessionBus: state.busAddress, delayingSleep: state.locksWithScreen)
        keyAlarm.set(to: state.keyDeadline?.sinceBoot)
        showGets()
    }

    /// Brings the prompt's file and the notifications up to date, and sets the alarm for their next change.
    private mutating func showGets() {
        let now = clock.now
        publish(state.liveGet(at: now))
        let notices = state.notices(at: now, isScreenLocked: screenWatch.isScreenLocked)
        notifier.show(only: notices, at: now, busAddress: state.busAddress)
        scheduleAlarm.set(to: state.nextChange(after: now)?.sinceEpoch ?? Self.farFuture)
    }

    /// The alarm time for when nothing is due. An alarm has to be set to notice the clock going back.
    private static let farFuture: Duration = .years(250)

    private mutating func publish(_ live: LiveGet?) {
        guard live != published else { return }

        if let live {
            try? folder.files.publish(live.line, at: folder.liveFile)
        } else {
            try? folder.files.removeIfPresent(folder.liveFile)
        }
        published = live
        folder.doorbell.ring()
    }
}
