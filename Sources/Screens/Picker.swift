import Basics
import Drawing
import Importing
import OneTimeCodes
import Platform
import VaultAccess
import VaultStore

/// A short list of accounts under the cursor, which narrows as the user types.
struct Picker {
    /// Whether Tab marks accounts. Enter then takes those, or the selected one if none is marked.
    var choosesSeveral: Bool = false
    /// Whether the chosen account's code is ready. The picker stays open after Enter until it is.
    var isReady: (Entry) -> Bool = { _ in true }
    /// Called with each key that is pressed while the picker waits for `isReady`, except those that cancel.
    var takeKeyWhileWaiting: (ScreenKey) -> Void = { _ in }
    /// Whether the followed backups are read, the first time that nothing matches.
    var readsFollowed: Bool = false

    private let access: VaultAccess
    private let terminal: Terminal
    private let display: Display

    /// Makes a picker, or is nil without a terminal that can redraw itself.
    /// It draws on the terminal, since standard output may be waiting for a code.
    init?(_ access: VaultAccess) {
        guard let terminal = access.host.terminal() else { return nil }

        self.access = access
        self.terminal = terminal
        display = Display(terminal.descriptor, environment: access.host.environment)
        guard display.canRedraw else { return nil }
    }

    /// Runs the picker, and returns the chosen accounts, or none if the user cancels.
    /// `verb` says what Enter does. Typing can reach the rest of `all`.
    func choose(among entries: [Entry], outOf all: [Entry]? = nil, query: String = "", verb: String) throws -> [Entry] {
        var filter = AccountFilter(entries, query: query, outOf: all)
        var page = PickScreen(for: entries, verb: verb, display: display)
        var state = PickScreen.State(marked: choosesSeveral ? [] : nil)
        var events = EventLoop(keyboard: terminal.descriptor, session: access.session, clock: access.host.clock)

        var followed: [Follower.Outcome]?
        defer { access.report(followed ?? []) }

        return try terminal.withRowsBelow {
            while true {
                if readsFollowed, followed == nil, filter.matches.isEmpty {
                    followed = access.readFollowed(showingProgress: false)
                    if followed?.contains(where: { $0.report != nil }) == true,
                        let entries = access.session.contents?.entries
                    {
                        filter.replace(with: entries)
                        page = PickScreen(for: entries, verb: verb, display: display)
                    }
                }
                if state.isWaiting, let selected = filter.selected, isReady(selected) { return [selected] }

                try terminal.descriptor.write(
                    page.frame(
                        of: filter.matches, selection: filter.selection, query: filter.query, state: state,
                        at: access.host.clock.now, size: terminal.size))

                switch events.next() {
                case .locked: throw Session.lockedMeanwhile
                case .interrupted: return []
                case .tick, .resized, .resumed: continue
                case .key(let key):
                    guard let key = ScreenKey(key) else { continue }
                    if [.escape, .controlC, .controlD].contains(key) { return [] }
                    guard !state.isWaiting else {
                        takeKeyWhileWaiting(key)
                        continue
                    }
                    if key == .enter, let marked = state.marked, !marked.isEmpty {
                        return entries.filter { marked.contains($0.id) }
                    }
                    if key == .tab, let selected = filter.selected {
                        state.marked?.formSymmetricDifference([selected.id])
                    }

                    state.isWaiting = key == .enter && filter.selected != nil
                    filter.press(key, pageSize: page.window.size)
                }
            }
        }
    }
}
