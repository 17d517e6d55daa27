import Drawing
import Game
import OneTimeCodes
import Platform
import Text
import Time
import VaultStore

/// The loop behind `watch`: it draws once a second, and follows the keys.
struct LiveView {
    let call: Call
    let vault: any UnlockedVault
    /// Nil to show every account, new ones included.
    let ids: Set<String>?
    var page: WatchScreen
    var message: (text: Styled, until: Uptime)?

    var entries: [Entry] { vault.contents.entries.filter { ids?.contains($0.id) ?? true } }

    /// Returns why it ended, unless the user ended it.
    mutating func run(keyboard: Descriptor, screen: Terminal) throws -> String? {
        var lastTime = call.clock.now

        while !Signals.take([.interrupted, .resized, .resumed]).contains(.interrupted) {
            let now = call.clock.now
            if now != lastTime { try tick(from: lastTime, to: now) }
            lastTime = now

            try draw(at: now, size: screen.size)
            let ready = Poll.wait(
                [Poll.Interest(keyboard), Poll.Interest(Signals.descriptor)],
                for: call.clock.untilNextSecond)
            if let reason = call.session.lockIfDue() { return reason }
            guard ready.contains(keyboard.number) else { continue }

            call.session.noteActivity()
            guard try press(keyboard.read(atMost: 256)) else { break }
        }
        return nil
    }

    private func tick(from before: Moment, to now: Moment) throws {
        guard try call.session.rereadOrLock() else { throw VaultError.keyChanged }

        let hasNewCode = entries.contains {
            $0.generator.span(containing: now) != $0.generator.span(containing: before)
        }
        if hasNewCode, vault.contents.settings[.bell] { call.console.write("\u{7}") }
    }

    /// Returns false to leave.
    private mutating func press(_ bytes: [UInt8]) throws -> Bool {
        for key in ScreenKey.all(in: bytes) {
            switch key {
            case .byte("q"), .byte("Q"), .escape, .controlD: return false
            case .byte("c"), .byte("C"), .enter: try collect()
            case .byte("j"), .down: page.top += 1
            case .byte("k"), .up: page.top -= 1
            case .byte(" "), .pageDown: page.top += page.pageSize
            case .byte("b"), .pageUp: page.top -= page.pageSize
            case .byte("g"), .home: page.top = 0
            case .byte("G"), .end: page.top = entries.count
            case .byte: break
            }
        }
        return !bytes.isEmpty
    }

    private mutating func collect() throws {
        let finds = try call.collect(from: vault, at: call.clock.now)
        let names = finds.map { "\($0.code.text): \($0.pattern)" }.joined(separator: ", ")
        let progress = vault.contents.album.progress

        let text =
            finds.isEmpty ? Styled("Nothing to collect.", .dim) : Styled("Collected \(names). \(progress).", .good)
        message = (text, until: call.clock.uptime + .seconds(5))
    }

    private mutating func draw(at now: Moment, size: (columns: Int, rows: Int)) throws {
        let shown = message.flatMap { call.clock.uptime < $0.until ? $0.text : nil }
        call.console.write(try page.frame(of: entries, in: vault.contents.game, at: now, message: shown, size: size))
        try call.console.flush()
    }
}
