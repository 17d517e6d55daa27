import Session
import Terminal
import Vault

/// The loop behind `watch`: it draws once a second, and follows the keys.
package struct LiveView {
    private let session: Session
    private let vault: any UnlockedVault
    /// The ids of the accounts to show, or nil to show every account, new ones included.
    private let ids: Set<String>?
    private var page: WatchScreen
    private var filter: AccountFilter = AccountFilter([])
    /// Whether a search is being typed, in which case every letter is part of it.
    private var isSearching: Bool = false
    /// The account whose next code will be copied, since the present one is nearly spent.
    private var awaited: String?
    private var message: (text: Styled, until: Uptime)?
    /// A new card or an ultra-rare GET that has just been collected. It stays until a key is pressed, or for a while.
    private var celebration: (lines: [Styled], until: Uptime)?

    package init(_ session: Session, vault: any UnlockedVault, ids: Set<String>?) {
        self.session = session
        self.vault = vault
        self.ids = ids
        page = WatchScreen(display: session.console.display)
        filter.replace(with: entries)
    }

    private var clock: any TimeSource { session.host.clock }

    private var entries: [Entry] {
        let contents = vault.contents
        let shown = ids.map { ids in Set(contents.accountsByRecord.filter { ids.contains($0.key) }.values.map(\.id)) }
        return contents.entries.filter { shown?.contains($0.id) ?? true }
    }

    /// Runs the view, and returns why it ended, or nil if the user ended it.
    package mutating func run(keyboard: Descriptor, screen: Terminal) throws -> String? {
        var events = EventLoop(keyboard: keyboard, session: session, clock: clock)

        while true {
            try draw(at: clock.now, size: screen.size)

            switch events.next() {
            case .locked(let reason): return reason
            case .interrupted: return nil
            case .tick(let before): try tick(from: before, to: clock.now)
            case .key(let key): if let key = ScreenKey(key), try !press(key) { return nil }
            case .resized, .resumed: continue
            }
        }
    }

    private mutating func tick(from before: Moment, to now: Moment) throws {
        guard try session.rereadOrLock() else { throw VaultError.keyChanged }
        let hasNewCode = entries.contains {
            $0.generator.span(containing: now) != $0.generator.span(containing: before)
        }
        if hasNewCode { readFollowed() }
        filter.replace(with: entries)
        if let id = awaited.take() { copyCode(of: vault.contents.account(withKey: id)) }
        if hasNewCode, vault.contents.settings[.bell] { session.console.write("\u{7}") }
    }

    /// Handles a key, and returns false to leave.
    private mutating func press(_ key: ScreenKey) throws -> Bool {
        let wasCelebrating = celebration.take().map { clock.uptime < $0.until } ?? false
        switch key {
        case .enter where wasCelebrating, .escape where wasCelebrating: break
        case .controlC, .controlD: return false
        case .enter: copyCode(of: filter.selected)
        case .escape where isSearching: endSearch()
        case .character where isSearching, .paste where isSearching, .backspace, .controlU, .controlW: follow(key)
        case .tab, .backTab, .up, .down, .home, .end: follow(key)
        case .escape, .character("q"), .character("Q"): return false
        case .character("/"): isSearching = true
        case .character("c"), .character("C"): try collect()
        case .character("j"): follow(.down)
        case .character("k"): follow(.up)
        case .character("g"): follow(.home)
        case .character("G"): follow(.end)
        case .pageDown, .character(" "): turnPage(by: page.window.size)
        case .pageUp, .character("b"): turnPage(by: -page.window.size)
        case .character, .paste, .controlF, .controlT: break
        }
        return true
    }

    private mutating func follow(_ key: ScreenKey) { filter.press(key, pageSize: page.window.size) }

    private mutating func turnPage(by distance: Int) {
        filter.move(by: distance)
        page.window.scroll(by: distance)
    }

    private mutating func endSearch() {
        isSearching = false
        filter.search(for: "")
    }

    /// Copies an account's code. A failure is only shown as a message, so that the view goes on.
    private mutating func copyCode(of chosen: Entry?) {
        if chosen.map(vault.contents.isFollowed) == true { readFollowed() }
        guard let entry = chosen.flatMap({ vault.contents.account(withKey: $0.id) }) else { return }

        awaited = CodeRequest.forPerson.endOfWait(for: entry.generator, on: clock) == nil ? nil : entry.id
        guard awaited == nil else { return say(Styled("Waiting for a fresh code.", .caution)) }

        do {
            let delivery = try Delivery.clipboard(on: session.host)
            let (receipt, wild) = try session.handOut(entry, as: .forPerson, to: delivery, quietly: true)
            say(wild.map { Styled("Copied. " + $0.message(), .prize) } ?? Styled(receipt.text, .good))
        } catch {
            say(Styled(Failure(reporting: error).problem, .bad))
        }
    }

    private mutating func readFollowed() {
        if let trouble = session.readFollowed().compactMap(\.trouble).first { say(Styled(trouble.problem, .caution)) }
    }

    private mutating func collect() throws {
        let gain = try session.collect(session.collectableGets(in: vault, at: clock.now), in: vault)
        guard let first = gain.steps.first?.find else { return say(Styled("Nothing to collect.", .dim)) }

        let name = gain.steps.count == 1 ? "\(first.code.text): \(first.pattern)" : gain.steps.count.counting("GET")
        say(Styled((["Collected \(name)."] + gain.news).joined(separator: " "), .good))

        let display = session.console.display
        let reveals = gain.steps.map { Reveal($0, in: gain.album, odds: vault.contents.game.odds) }
        guard let best = reveals.first(where: \.isUltraRare) ?? reveals.first(where: \.isDrawn) else { return }
        let lines = best.lines(on: display, drawsFrames: true) + display.feats(of: gain)
        celebration = (lines, until: clock.uptime + .seconds(best.isUltraRare ? 30 : 6))
    }

    private mutating func say(_ text: Styled) { message = (text, until: clock.uptime + .seconds(5)) }

    private mutating func draw(at now: Moment, size: (columns: Int, rows: Int)) throws {
        let shown = message.flatMap { clock.uptime < $0.until ? $0.text : nil }
        let listing = WatchScreen.Listing(
            matches: filter.matches, all: entries, selection: filter.selection, query: isSearching ? filter.query : nil)

        session.console.write(
            page.frame(
                of: listing, in: vault.contents.game, at: now, message: shown,
                celebration: celebration.flatMap { clock.uptime < $0.until ? $0.lines : nil } ?? [], size: size))
        try session.console.flush()
    }
}
