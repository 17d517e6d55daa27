import AccountMatching
import Basics
import CodeDelivery
import Desktop
import Drawing
import OneTimeCodes
import Platform
import VaultAccess
import VaultStore

/// Lets the user choose an account: on the terminal, or in a menu program.
package struct Picker {
    private let access: VaultAccess
    /// What will be done with the code.
    private let verb: String
    private let words: [String]
    private let groups: [String]
    /// Nil for the terminal.
    private let menu: OutsideMenu?

    package init(
        _ access: VaultAccess, verb: String, words: [String] = [], groups: [String] = [], menuCommand: String? = nil
    ) {
        self.access = access
        self.verb = verb
        self.words = words
        self.groups = groups
        menu = menuCommand.map { OutsideMenu(command: $0, host: access.host) }
    }

    /// The vault is unlocked before anything is drawn. Cancelling ends the command quietly, with status 1.
    package func answer(_ request: CodeRequest) throws -> CodeRequest.Answer {
        // With no terminal, it refuses before any passphrase is asked for.
        if menu == nil { _ = try screen() }

        let entries = try access.open().contents.entries
        access.refreshAgent()
        guard let id = try choose(among: entries)?.id else { throw QuietExit(status: .failure) }

        // Choosing takes time, in which the account may have been edited.
        let vault = try access.open()
        guard let entry = vault.contents.entries.first(where: { $0.id == id }) else { throw VaultError.accountGone }
        return try request.answer(for: entry, in: vault)
    }

    /// Nil if the user cancels.
    private func choose(among entries: [Entry]) throws -> Entry? {
        guard !entries.isEmpty else {
            throw Failure("there are no accounts yet", remedy: "try `checkem add` or `checkem import`")
        }

        let chosen = try entries.inGroups(groups)
        let filter = AccountFilter(
            (try? CodeLedger(for: access))?.byRecentUse(chosen) ?? chosen, query: words.joined(separator: " "))
        if let menu { return try choose(among: filter.matches, in: menu) }

        let (terminal, display) = try screen()
        var choice: Entry?
        try terminal.withFullScreen {
            choice = try follow(filter, on: terminal, page: PickScreen(for: chosen, verb: verb, display: display))
        }
        return choice
    }

    private func choose(among entries: [Entry], in menu: OutsideMenu) throws -> Entry? {
        guard !entries.isEmpty else { throw Failure("no account matches", remedy: "`checkem list` shows them") }

        let line = try menu.choose(among: entries.map(\.label.shown)) {
            guard access.session.lockIfDue() == nil else { throw Session.lockedMeanwhile }
        }
        guard let line else { return nil }

        // Most menus print whatever was typed if it matches nothing.
        let listed = entries.filter { $0.label.shown == line }
        return try listed.count == 1 ? listed[0] : entries.account([line])
    }

    /// The terminal itself, since standard output may be waiting for the code.
    private func screen() throws(Failure) -> (Terminal, Display) {
        if let terminal = access.host.terminal() {
            let display = Display(terminal.descriptor, environment: access.host.environment)
            if display.canRedraw { return (terminal, display) }
        }
        throw Failure(
            "picking needs a terminal that can redraw itself", remedy: "name a menu, as in --menu 'rofi -dmenu -i'")
    }

    private func follow(_ filter: AccountFilter, on terminal: Terminal, page: PickScreen) throws -> Entry? {
        var filter = filter
        var page = page
        var events = EventLoop(keyboard: terminal.descriptor, session: access.session, clock: access.host.clock)

        while true {
            try terminal.descriptor.write(
                page.frame(
                    of: filter.matches, outOf: page.totalCount, selection: filter.selection, query: filter.query,
                    size: terminal.size))

            switch events.next() {
            case .locked: throw Session.lockedMeanwhile
            case .interrupted: return nil
            case .tick, .resized, .resumed: continue
            case .key(let key):
                guard let key = ScreenKey(key) else { continue }
                if key == .escape || key == .controlD { return nil }
                if key == .enter, let selected = filter.selected { return selected }
                filter.press(key, pageSize: page.window.size)
            }
        }
    }
}
