import Terminal

/// A short list of accounts under the cursor, which narrows as the user types.
struct Picker {
    /// The user has asked to type a code that checkem does not have.
    struct Declined: Error {}

    /// Whether Ctrl-T ends the picker with `Declined`.
    var canBeDeclined: Bool = false
    /// Whether Tab marks accounts. Enter then takes those, or the selected one if none is marked.
    var choosesSeveral: Bool = false
    /// Whether the account is chosen for its code. The picker then stays open until that code is fit to use.
    var givesCode: Bool = false
    /// Called with each key that is pressed while the picker waits for the code, except those that cancel.
    var takeKeyWhileWaiting: (ScreenKey) -> Void = { _ in }
    /// Whether the followed backups are read, the first time that nothing matches.
    var readsFollowed: Bool = false
    fileprivate let session: Session
    fileprivate let terminal: Terminal
    fileprivate let display: Display

    /// Makes a picker, or is nil without a terminal that can redraw itself.
    /// It draws on the terminal, since standard output may be waiting for a code.
    init?(_ session: Session) {
        guard let terminal = session.host.terminal() else { return nil }
        self.session = session
        self.terminal = terminal
        display = Display(terminal.descriptor, environment: session.host.environment)
        guard display.canRedraw else { return nil }
    }

    /// Runs the picker, and returns the chosen accounts, or none if the user cancels.
    /// `verb` says what Enter does. Typing can reach the rest of `all`.
    func choose(among entries: [Entry], outOf all: [Entry]? = nil, query: String = "", verb: String) throws -> [Entry] {
        let query = query + Terminal.takeKeysAfterAnswer()
        let run = PickerRun(
            self, entries: entries, filter: AccountFilter(entries, query: query, outOf: all), verb: verb)
        defer { session.report(run.followed) }
        return try terminal.withRowsBelow(run.choose)
    }
}

/// One showing of the picker.
private final class PickerRun {
    /// The user has cancelled.
    private struct Cancelled: Error {}

    /// What came of reading the followed backups, to be told once the picker has left the screen.
    private(set) var followed: [Follower.Outcome] = []

    private let picker: Picker
    private let entries: [Entry]
    private let verb: String
    private let ledger: CodeLedger?
    private var filter: AccountFilter
    private var page: PickScreen
    private var state: PickScreen.State
    private var events: EventLoop
    private var hasLookedForMore: Bool = false
    /// Keys that were pressed while a backup was being read, and are still to be followed.
    private var pendingKeys: [ScreenKey] = []

    init(_ picker: Picker, entries: [Entry], filter: AccountFilter, verb: String) {
        self.picker = picker
        self.entries = entries
        self.filter = filter
        self.verb = verb
        ledger = picker.givesCode ? try? CodeLedger(for: picker.session) : nil
        page = PickScreen(for: entries, verb: verb, display: picker.display)
        state = PickScreen.State(marked: picker.choosesSeveral ? [] : nil)
        state.canBeDeclined = picker.canBeDeclined
        events = EventLoop(
            keyboard: picker.terminal.descriptor, session: picker.session, clock: picker.session.host.clock)
    }

    private var session: Session { picker.session }

    func choose() throws -> [Entry] {
        do {
            while true {
                if picker.readsFollowed, !hasLookedForMore, filter.matches.isEmpty { lookForMore() }
                try draw()
                guard let key = try nextKey() else { continue }
                if key == .escape { return [] }

                if key == .controlT, picker.canBeDeclined { throw Picker.Declined() }
                if key == .enter, let marked = state.marked, !marked.isEmpty {
                    return entries.filter { marked.contains($0.id) }
                }
                if key == .enter || (key == .controlF && picker.givesCode), page.showsSelection,
                    let selected = filter.selected
                {
                    return picker.givesCode ? try withCodeReady(selected, unused: key == .controlF) : [selected]
                }
                if key == .tab, let selected = filter.selected { state.marked?.formSymmetricDifference([selected.id]) }
                filter.press(key, pageSize: page.window.size)
            }
        } catch is Cancelled {
            return []
        }
    }

    /// Waits until the account has its present key, and a code that is fit to use.
    private func withCodeReady(_ chosen: Entry, unused: Bool) throws -> [Entry] {
        var entry = chosen
        if session.contents?.isFollowed(entry) == true {
            readFollowed()
            entry = session.contents?.account(withKey: entry.id) ?? entry
        }

        let isNearlySpent = { [self] in
            CodeRequest.forPerson.endOfWait(for: entry.generator, on: session.host.clock) != nil
        }
        while !pendingKeys.isEmpty || isNearlySpent() || (unused && isUsed(entry)) {
            state.activity = unused ? "Waiting for an unused code." : "Waiting for a fresh code."
            try draw()
            guard let key = try nextKey() else { continue }
            if key == .escape { return [] }
            picker.takeKeyWhileWaiting(key)
        }
        return [entry]
    }

    private func lookForMore() {
        hasLookedForMore = true
        guard readFollowed(), let entries = session.contents?.entries else { return }
        filter.replace(with: entries)
        page = PickScreen(for: entries, verb: verb, display: picker.display)
    }

    /// Reads the followed backups, and returns whether any was new.
    @discardableResult
    private func readFollowed() -> Bool {
        let outcomes = session.readFollowed(
            SlowReading(on: picker.terminal) { [self] progress in
                state.activity = progress
                try draw()
                while events.hasInput {
                    guard case .key(let pressed) = events.next(), let key = ScreenKey(pressed) else { continue }
                    if key == .escape { return false }
                    pendingKeys.append(key)
                    if key == .controlC || key == .controlD { return false }
                }
                return true
            })
        state.activity = nil
        followed += outcomes
        return outcomes.contains { $0.report != nil }
    }

    private func isUsed(_ entry: Entry) -> Bool {
        ledger?.hasHandedOut(codeOf: entry.generator, at: session.host.clock.now) ?? false
    }

    private func draw() throws {
        state.isCodeUsed = filter.selected.map(isUsed) ?? false
        try picker.terminal.descriptor.write(
            page.frame(
                of: filter.matches, selection: filter.selection, query: filter.query, state: state,
                at: session.host.clock.now, size: picker.terminal.size))
    }

    /// Waits for a key, or returns nil when it is time to draw again.
    private func nextKey() throws -> ScreenKey? {
        let key = pendingKeys.isEmpty ? try keyFromTerminal() : pendingKeys.removeFirst()
        if key == .controlC || key == .controlD { throw Cancelled() }
        return key
    }

    private func keyFromTerminal() throws -> ScreenKey? {
        switch events.next() {
        case .locked: throw Session.lockedMeanwhile
        case .interrupted: throw Cancelled()
        case .tick, .resized, .resumed: nil
        case .key(let key): ScreenKey(key)
        }
    }
}
