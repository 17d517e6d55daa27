import Game
import Vault

/// What the agent knows and decides. Its only output is the catches that it hands to `store`.
package struct AgentState {
    private let clock: any TimeSource
    private let build: Int
    private let store: (Catch) throws(Failure) -> Void
    private var gets: GetTracker
    private var names: Names = Names()
    private var history: SharedHistory = .empty
    private var key: VaultKey?
    private(set) var busAddress: String?
    /// The uptime at which the key expires.
    private(set) var keyDeadline: Uptime?

    package init(
        clock: any TimeSource, build: Int, busAddress: String?, store: @escaping (Catch) throws(Failure) -> Void
    ) {
        self.clock = clock
        self.build = build
        self.busAddress = busAddress
        self.store = store
        gets = GetTracker(startingAt: clock.now)
    }

    /// Handles a request, and returns an `AgentStatus`, the `Names`, the `SharedHistory` or a `Reply`.
    package mutating func answer(_ request: Request) -> JSON {
        dropExpiredKey()
        switch request {
        case .status(let revision, let bus):
            busAddress = bus ?? busAddress
            return status(revision: revision).json
        case .names: return names.json
        case .key(let revision, let bus):
            busAddress = bus ?? busAddress
            return Reply(key: key, status: status(revision: revision)).json
        case .unlock(let newKey, let duration):
            key = newKey
            keyDeadline = duration.map { clock.uptime + $0 }
        case .renew(let schedule, let newNames):
            gets.schedule = schedule
            names = newNames
        case .revise(let revision, let basis, let newNames):
            names = newNames
            gets.keepSchedule(for: revision, ifBasedOn: basis)
            return status(revision: revision).json
        case .silence(let tickets): gets.silence(tickets)
        case .catchGets: return catchGets().json
        case .history: return history.json
        case .addToHistory(let line): history.add(line)
        case .clearHistory: history = .empty
        }
        return Reply().json
    }

    /// The setting comes with the schedule. Until then, locking is the safe choice.
    var locksWithScreen: Bool { gets.schedule?.locksWithScreen ?? true }

    var hasKey: Bool { key != nil }

    mutating func lock() {
        key = nil
        keyDeadline = nil
    }

    mutating func dropExpiredKey() {
        if let keyDeadline, clock.uptime >= keyDeadline { lock() }
    }

    func liveGet(at now: Moment) -> LiveGet? { gets.liveGet(at: now, isUnlocked: hasKey) }

    func nextChange(after now: Moment) -> Moment? { gets.nextChange(after: now) }

    /// The notifications that should be on the desktop now.
    mutating func notices(at now: Moment, isScreenLocked: Bool) -> [Notice<NoticeSubject>] {
        gets.notices(at: now, isUnlocked: hasKey, isScreenLocked: isScreenLocked)
    }

    mutating func clicked(_ subject: NoticeSubject) throws(Failure) {
        guard case .get(let ticket) = subject else { return }
        _ = try gets.catchGets(only: ticket, at: clock.now, isUnlocked: hasKey, store: store)
    }

    /// It uses the agent's clock, so nobody can ask for the GETs of another time.
    private mutating func catchGets() -> Reply {
        let now = clock.now
        do {
            let caught = try gets.catchGets(at: now, isUnlocked: hasKey, store: store)
            return Reply(caught: caught, turnedOver: gets.takeTurnedOver(at: now, isUnlocked: hasKey))
        } catch {
            return Reply(refusal: error.problem)
        }
    }

    private func status(revision: String?) -> AgentStatus {
        AgentStatus(
            build: build, processID: ThisProcess.id,
            isFresh: gets.schedule?.isFresh(revision: revision, at: clock.now) ?? false,
            scheduleEnd: gets.schedule?.publicEnd,
            isUnlocked: key != nil, timeUntilLock: keyDeadline.map { ($0 - clock.uptime).roundedUpToSeconds })
    }
}
