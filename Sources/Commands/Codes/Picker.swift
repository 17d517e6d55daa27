import Basics
import Drawing
import OneTimeCodes
import Platform
import VaultStore

/// Lets the user choose an account: on the terminal, or in a menu program.
struct Picker {
    let call: Call
    /// What will be done with the code.
    let verb: String
    var words: [String] = []
    var groups: [String] = []
    /// Nil for the terminal.
    var menu: OutsideMenu?

    /// Nil if the user cancels.
    func choose(among entries: [Entry]) throws -> Entry? {
        guard !entries.isEmpty else {
            throw Failure("there are no accounts yet", remedy: "try `checkem add` or `checkem import`")
        }

        let chosen = try entries.inGroups(groups)
        let filter = AccountFilter(
            (try? call.ledger())?.byRecentUse(chosen) ?? chosen, query: words.joined(separator: " "))
        if let menu { return try menu.choose(among: filter.matches, checking: checkLock) }

        let (terminal, display) = try screen()
        var choice: Entry?
        try terminal.withFullScreen {
            choice = try follow(filter, on: terminal, page: PickScreen(for: chosen, verb: verb, display: display))
        }
        return choice
    }

    /// Refuses before any passphrase is asked for.
    func checkThatItCanAsk() throws(Failure) { if menu == nil { _ = try screen() } }

    /// The terminal itself, since standard output may be waiting for the code.
    private func screen() throws(Failure) -> (Terminal, Display) {
        if let terminal = call.host.terminal() {
            let display = Display(terminal.descriptor, environment: call.host.environment)
            if display.canRedraw { return (terminal, display) }
        }
        throw Failure(
            "picking needs a terminal that can redraw itself", remedy: "name a menu, as in --menu 'rofi -dmenu -i'")
    }

    private func follow(_ filter: AccountFilter, on terminal: Terminal, page: PickScreen) throws -> Entry? {
        var filter = filter
        var page = page
        let keyboard = terminal.descriptor

        while true {
            try keyboard.write(
                page.frame(
                    of: filter.matches, outOf: filter.totalCount, selection: filter.selection, query: filter.query,
                    size: terminal.size))
            guard let bytes = try nextKeys(from: keyboard) else { return nil }

            for key in ScreenKey.all(in: bytes) {
                if key == .escape || key == .controlD { return nil }
                if key == .enter, let selected = filter.selected { return selected }
                filter.press(key, pageSize: page.window.size)
            }
        }
    }

    /// Empty when the screen only has to be drawn again. Nil on Ctrl-C, or if the terminal has gone.
    private func nextKeys(from keyboard: Descriptor) throws -> [UInt8]? {
        while true {
            let ready = Poll.wait([Poll.Interest(keyboard), Poll.Interest(Signals.descriptor)], for: .seconds(1))
            try checkLock()

            let events = Signals.take([.interrupted, .resized, .resumed])
            if events.contains(.interrupted) { return nil }
            if !events.isEmpty { return [] }
            guard ready.contains(keyboard.number) else { continue }

            call.session.noteActivity()
            let bytes = try keyboard.read(atMost: 4096)
            return bytes.isEmpty ? nil : bytes
        }
    }

    private func checkLock() throws(Failure) {
        guard call.session.lockIfDue() != nil else { return }
        throw Session.lockedMeanwhile
    }
}

extension CodeRequest {
    /// The vault is unlocked before anything is drawn. Cancelling ends the command quietly, with status 1.
    func answer(pickedBy picker: Picker) throws -> Answer {
        try picker.checkThatItCanAsk()
        let entries = try call.openVault().contents.entries
        call.tendAgent()
        guard let id = try picker.choose(among: entries)?.id else { throw QuietExit(status: .failure) }

        // Choosing takes time, in which the account may have been edited.
        let vault = try call.openVault()
        guard let entry = vault.contents.entries.first(where: { $0.id == id }) else { throw VaultError.accountGone }
        return try answer(for: entry, in: vault)
    }
}
