import Basics
import Drawing
import OneTimeCodes
import Platform
import VaultAccess

/// A short list of accounts under the cursor, which narrows as the user types.
struct Picker {
    private let access: VaultAccess
    private let terminal: Terminal
    private let display: Display

    /// Nil without a terminal that can redraw itself. It uses that, since standard output may be waiting for a code.
    init?(_ access: VaultAccess) {
        guard let terminal = access.host.terminal() else { return nil }

        self.access = access
        self.terminal = terminal
        display = Display(terminal.descriptor, environment: access.host.environment)
        guard display.canRedraw else { return nil }
    }

    /// `verb` says what Enter does. It returns no account if the user cancels. Typing can reach the rest of `all`.
    ///
    /// With `several`, Tab marks accounts, and Enter takes those; or the selected one, if none is marked.
    func choose(
        among entries: [Entry], outOf all: [Entry]? = nil, query: String = "", verb: String, several: Bool = false
    ) throws -> [Entry] {
        var marked: Set<String> = []
        var filter = AccountFilter(entries, query: query, outOf: all)
        var page = PickScreen(for: entries, verb: verb, display: display)
        let clock = access.host.clock
        var events = EventLoop(keyboard: terminal.descriptor, session: access.session, clock: clock)

        return try terminal.withRowsBelow {
            while true {
                try terminal.descriptor.write(
                    page.frame(
                        of: filter.matches, selection: filter.selection, marked: several ? marked : nil,
                        query: filter.query, at: clock.now,
                        size: terminal.size))

                switch events.next() {
                case .locked: throw Session.lockedMeanwhile
                case .interrupted: return []
                case .tick, .resized, .resumed: continue
                case .key(let key):
                    guard let key = ScreenKey(key) else { continue }
                    if key == .escape || key == .controlD { return [] }
                    if key == .enter, !marked.isEmpty { return entries.filter { marked.contains($0.id) } }
                    if key == .enter, let selected = filter.selected { return [selected] }
                    if key == .tab, several, let selected = filter.selected {
                        marked.formSymmetricDifference([selected.id])
                    }
                    filter.press(key, pageSize: page.window.size)
                }
            }
        }
    }
}
