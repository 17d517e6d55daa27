import Game

/// What the agent knows of GETs: which are coming, and which have been announced, caught or collected.
///
/// The schedule's GETs leave it only as `ShownGet`s.
struct GetTracker {
    /// A GET that was caught face down, and that the player has yet to see.
    private struct UnseenCatch {
        let get: Schedule.Get
        let pattern: Schedule.Announcement
        let wasNew: Bool
    }

    private static let mostRemembered: Int = 1000
    private static let mostNoticesAtOnce: Int = 3
    private static let mostStandingNotices: Int = 50

    var schedule: Schedule?
    /// The GETs that have been caught or collected, which the schedule may not know of yet.
    private var taken: [Ticket] = []
    private var unseen: [UnseenCatch] = []
    /// The GETs that have had a notification, oldest first.
    private var announced: [Ticket] = []
    private var announcedThrough: Moment
    private var lastCalendarNotice: Moment?

    init(startingAt now: Moment) { announcedThrough = now }

    mutating func keepSchedule(for revision: String, ifBasedOn basis: String) {
        if schedule?.basis == basis { schedule?.revision = revision }
    }

    /// The GET for the prompt: the rarest that is live and worth a mention, or else the rarest new card that waits.
    func liveGet(at now: Moment, isUnlocked: Bool) -> LiveGet? {
        guard let schedule else { return nil }
        let flagged = untaken(schedule.live(at: now)).first {
            schedule.announcement(of: $0).prompt.applies(isNew: isNew($0))
        }
        guard let get = flagged ?? waitingGets(at: now).min(by: { $0.patternIndex < $1.patternIndex }) else {
            return nil
        }

        let shown = shown(get, of: schedule, to: .passerBy(at: now, isUnlocked: isUnlocked))
        return LiveGet(shown, waitingUntil: flagged == nil ? get.end + schedule.grace : nil)
    }

    /// The GETs that have ended, and that the prompt goes on showing because they would fill a card.
    private func waitingGets(at now: Moment) -> [Schedule.Get] {
        guard let schedule else { return [] }
        return untaken(schedule.collectable(at: now)).filter {
            $0.end <= now && schedule.announcement(of: $0).prompt != .never && isNew($0)
        }
    }

    /// Catches the GETs that can be collected now, or only the one with that ticket. None counts until `store` returns.
    mutating func catchGets(
        only ticket: Ticket? = nil, at now: Moment, isUnlocked: Bool, store: (Catch) throws(Failure) -> Void
    ) throws(Failure) -> [ShownGet] {
        guard let schedule else { return [] }

        var caught: [ShownGet] = []
        for get in untaken(schedule.collectable(at: now)) where ticket == nil || ticket == get.ticket {
            try store(Catch(ticket: get.ticket, span: get.span, caughtAt: now))

            let shown = shown(get, of: schedule, to: .passerBy(at: now, isUnlocked: isUnlocked))
            if shown.digits == nil {
                let entry = UnseenCatch(get: get, pattern: schedule.announcement(of: get), wasNew: shown.isNew)
                unseen = (unseen + [entry]).suffix(Self.mostRemembered)
            }
            taken = (taken + [get.ticket]).suffix(Self.mostRemembered)
            caught.append(shown)
        }
        return caught
    }

    /// The catches that were face down and no longer are. Each is returned once.
    mutating func takeTurnedOver(at now: Moment, isUnlocked: Bool) -> [ShownGet] {
        let all = unseen.map { (entry: $0, shown: shown($0, to: .passerBy(at: now, isUnlocked: isUnlocked))) }
        unseen = all.filter { $0.shown.digits == nil }.map(\.entry)
        return all.map(\.shown).filter { $0.digits != nil }
    }

    /// Notes that these GETs are in the album, and that the player has seen them.
    mutating func silence(_ tickets: [Ticket]) {
        taken = (taken + tickets).suffix(Self.mostRemembered)
        unseen.removeAll { tickets.contains($0.get.ticket) }
    }

    /// The next time that the prompt or a notification may change.
    func nextChange(after now: Moment) -> Moment? {
        guard let schedule else { return nil }

        let standing = (standingGets(at: now) + waitingGets(at: now)).flatMap {
            [$0.span.spentAt, $0.end + schedule.grace]
        }
        let times = standing + unseen.map(\.get.span.spentAt) + [schedule.nextChange(after: now)].compactMap { $0 }
        return times.filter { $0 > now }.min()
    }

    private func untaken(_ gets: [Schedule.Get]) -> [Schedule.Get] { gets.filter { !taken.contains($0.ticket) } }

    private func isNew(_ get: Schedule.Get) -> Bool {
        guard let schedule, !get.emptyCards.isEmpty else { return false }

        let others = taken.isEmpty ? [] : schedule.gets(with: Set(taken))
        return !others.reduce(get.emptyCards) { $0.remaining(for: get.digits, after: $1) }.isEmpty
    }
}

// MARK: Notifications

extension GetTracker {
    /// The notifications that should be on the desktop now. A GET that came and went during a suspend gets none.
    mutating func notices(at now: Moment, isUnlocked: Bool, isScreenLocked: Bool) -> [Notice<NoticeSubject>] {
        defer { announcedThrough = now }
        guard let schedule else { return [] }
        announceGets(of: schedule, at: now)

        let viewer: Viewer = isScreenLocked ? .lockScreen : .passerBy(at: now, isUnlocked: isUnlocked)
        let gets = standingGets(at: now).map { get in
            Notice(
                announcing: shown(get, of: schedule, to: viewer), ticket: get.ticket, until: get.end + schedule.grace)
        }
        let turnedOver = unseen.filter { $0.pattern.notice.applies(isNew: $0.wasNew) }.suffix(Self.mostStandingNotices)
            .compactMap { Notice(turningOver: shown($0, to: viewer), ticket: $0.get.ticket) }
        return gets + turnedOver + (schedule.reminds && now >= schedule.reminderTime ? [.reminder] : [])
    }

    /// The GETs that have had a notification, and can still be collected.
    private func standingGets(at now: Moment) -> [Schedule.Get] {
        untaken(schedule?.collectable(at: now).filter { announced.contains($0.ticket) } ?? [])
    }

    private mutating func announceGets(of schedule: Schedule, at now: Moment) {
        let started = untaken(schedule.live(at: now)).filter {
            $0.start > announcedThrough && schedule.announcement(of: $0).notice.applies(isNew: isNew($0))
        }

        for get in started.prefix(Self.mostNoticesAtOnce) {
            if get.emptyCards.hasDay, schedule.announcement(of: get).name == Pattern.calendar.name {
                if let last = lastCalendarNotice, (last..<last + Game.calendarNotificationGap).contains(now) {
                    continue
                }
                lastCalendarNotice = now
            }
            announced = (announced + [get.ticket]).suffix(Self.mostStandingNotices)
        }
    }
}

// MARK: What may be shown

extension GetTracker {
    /// Who may be looking.
    private enum Viewer {
        /// Anyone at the machine, or any program of the user's. `isUnlocked` is whether the agent has the key.
        case passerBy(at: Moment, isUnlocked: Bool)
        /// Anyone near a locked screen. Even a spent GET stays face down there, until its player is back to see it.
        case lockScreen
    }

    private func shown(_ get: Schedule.Get, of schedule: Schedule, to viewer: Viewer) -> ShownGet {
        shown(get, of: schedule.announcement(of: get), isNew: isNew(get), to: viewer)
    }

    private func shown(_ caught: UnseenCatch, to viewer: Viewer) -> ShownGet {
        shown(caught.get, of: caught.pattern, isNew: caught.wasNew, to: viewer)
    }

    private func shown(_ get: Schedule.Get, of pattern: Schedule.Announcement, isNew: Bool, to viewer: Viewer)
        -> ShownGet
    {
        let disclosure =
            switch viewer {
            case .passerBy(let now, let isUnlocked):
                Disclosure(codeCount: pattern.codeCount, span: get.span, at: now, isUnlocked: isUnlocked)
            case .lockScreen: Disclosure(faceDownWith: pattern.codeCount)
            }
        return ShownGet(get, of: pattern, isNew: isNew, disclosure: schedule?.isDiscreet == true ? nil : disclosure)
    }
}
