import Basics
import Game
import JSONText
import Patterns
import Platform
import VaultStore

/// What the agent knows and decides, with no input or output.
package struct AgentState {
    private static let mostClaims: Int = 1000
    private static let mostNoticesAtOnce: Int = 3

    private let clock: any TimeSource
    private let build: Int
    private var schedule: Schedule?
    private var names: Names = Names()
    private var history: SharedHistory = .empty
    private var key: VaultKey?
    private var claims: [Claim] = []
    /// GETs that have been collected, which the schedule may not know of yet.
    private var collected: [Claim] = []
    private var announcedThrough: Moment
    private var lastCalendarNotice: Moment?
    private var lostKeyInUpgrade: Bool = false
    private var hasReminded: Bool = false
    private(set) var busAddress: String?
    private(set) var isStopping: Bool = false
    /// The uptime at which the key expires.
    private(set) var keyDeadline: Uptime?

    package init(clock: any TimeSource, build: Int, busAddress: String?) {
        self.clock = clock
        self.build = build
        self.busAddress = busAddress
        announcedThrough = clock.now
    }

    /// Handles a request, and returns an `AgentStatus`, the `Names`, the `SharedHistory` or a `Reply`.
    package mutating func answer(_ request: Request) -> JSON {
        dropExpiredKey()
        switch request.verb {
        case .status:
            busAddress = request.bus ?? busAddress
            return status(revision: request.revision).json
        case .names: return names.json
        case .key: return Reply(key: key).json
        case .unlock:
            key = request.key
            keyDeadline = request.duration.map { clock.uptime + $0 }
            lostKeyInUpgrade = false
        case .lock: lock()
        case .noteUpgradeLock: lostKeyInUpgrade = true
        case .renew:
            schedule = request.schedule
            names = request.names ?? Names()
            hasReminded = false
        case .forgetClaims:
            claims.removeAll(where: Set(request.claims).contains)
            noteCollected(request.claims)
        case .silence: noteCollected(request.claims)
        case .claim: return Reply(catches: claimCollectableGets()).json
        case .history: return history.json
        case .addToHistory: if let line = request.line { history.add(line) }
        case .clearHistory: history = .empty
        case .stop: isStopping = true
        case nil: return Reply(refusal: "it is no request that this agent knows").json
        }
        return Reply().json
    }

    var locksWithScreen: Bool { schedule?.locksWithScreen ?? false }

    var hasKey: Bool { key != nil }

    mutating func lock() {
        key = nil
        keyDeadline = nil
        lostKeyInUpgrade = false
    }

    mutating func dropExpiredKey() {
        if let keyDeadline, clock.uptime >= keyDeadline { lock() }
    }

    func liveGet(at now: Moment) -> LiveGet? {
        guard let schedule else { return nil }

        let flagged = uncollectedGets(liveAt: now).first { get in
            schedule.announcement(of: get).prompt.applies(isNew: isNew(get))
        }
        guard let get = flagged else { return nil }

        let name = schedule.isDiscreet ? LiveGet.unnamed : schedule.announcement(of: get).name
        return LiveGet(pattern: name, start: get.start, end: get.end, isNew: !schedule.isDiscreet && isNew(get))
    }

    func nextChange(after now: Moment) -> Moment? { schedule?.nextChange(after: now) }

    /// The notifications that have become due since the last call. A GET that came and went during a suspend gets none.
    mutating func takeNotices(at now: Moment) -> [Notice] {
        defer { announcedThrough = now }
        guard let schedule, now > announcedThrough else { return [] }

        let started = uncollectedGets(liveAt: now).filter {
            $0.start > announcedThrough && schedule.announcement(of: $0).notice.applies(isNew: isNew($0))
        }
        var notices: [Notice] = []

        for get in started.prefix(Self.mostNoticesAtOnce) {
            if get.emptyCards.hasDay, schedule.announcement(of: get).name == Pattern.calendar.name {
                if let last = lastCalendarNotice, (last..<last + Game.calendarNotificationGap).contains(now) {
                    continue
                }
                lastCalendarNotice = now
            }
            notices.append(Notice(announcing: get, isNew: isNew(get), from: schedule))
        }
        if schedule.reminds, !hasReminded, now >= schedule.reminderTime {
            hasReminded = true
            notices.append(.reminder)
        }
        return notices
    }

    mutating func clicked(_ notice: Notice) {
        guard let claim = notice.claim, (claim.start..<notice.claimDeadline).contains(clock.now),
            !claims.contains(claim)
        else { return }
        claims = (claims + [claim]).suffix(Self.mostClaims)
    }

    private mutating func noteCollected(_ gets: [Claim]) { collected = (collected + gets).suffix(Self.mostClaims) }

    /// Claims the GETs that can be collected now.
    /// It uses the agent's clock, so nobody can ask for those of another time.
    private mutating func claimCollectableGets() -> [Catch] {
        guard let schedule else { return [] }

        return schedule.collectable(at: clock.now).compactMap { get in
            guard !isTaken(get) else { return nil }
            let caught = Catch(
                pattern: schedule.isDiscreet ? nil : schedule.announcement(of: get).name, isNew: isNew(get))
            claims = (claims + [schedule.claim(to: get)]).suffix(Self.mostClaims)
            return caught
        }
    }

    private func uncollectedGets(liveAt now: Moment) -> [Schedule.Get] {
        (schedule?.live(at: now) ?? []).filter { !isTaken($0) }
    }

    private func isTaken(_ get: Schedule.Get) -> Bool {
        (claims + collected).contains { $0.start == get.start && $0.digits == get.digits }
    }

    private func isNew(_ get: Schedule.Get) -> Bool {
        guard !get.emptyCards.isEmpty else { return false }
        return !(claims + collected).reduce(get.emptyCards) { $0.remaining(for: get.digits, after: $1) }.isEmpty
    }

    private func status(revision: String?) -> AgentStatus {
        AgentStatus(
            protocolVersion: Request.protocolVersion, build: build, processID: ThisProcess.id,
            isFresh: schedule?.isFresh(revision: revision, at: clock.now) ?? false, scheduleEnd: schedule?.publicEnd,
            isUnlocked: key != nil, timeUntilLock: keyDeadline.map { ($0 - clock.uptime).roundedUpToSeconds },
            claims: claims, lostKeyInUpgrade: lostKeyInUpgrade)
    }
}
