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
            if now != lastTime {
                guard try call.session.rereadOrLock() else { throw VaultError.keyChanged }
                let hasNewCode = entries.compactMap(\.generator.period).contains {
                    $0.step(containing: now) != $0.step(containing: lastTime)
                }
                if hasNewCode, vault.contents.settings[.bell] { call.console.write("\u{7}") }
                lastTime = now
            }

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

    /// Returns false to leave.
    private mutating func press(_ bytes: [UInt8]) throws -> Bool {
        var rest = bytes[...]
        while let first = rest.first {
            // An escape sequence runs to its first letter or tilde.
            let length =
                first == 0x1B && rest.count > 2 ? min(rest.count, 3 + rest.dropFirst(2).prefix { $0 < 0x40 }.count) : 1
            switch String(utf8: rest.prefix(length)).replacingOccurrences(of: "\u{1B}O", with: "\u{1B}[") {
            case "q", "Q", "\u{1B}", "\u{4}": return false
            case "c", "C", "\n": try collect()
            case "j", "\u{1B}[B": page.top += 1
            case "k", "\u{1B}[A": page.top -= 1
            case " ", "\u{1B}[6~": page.top += page.pageSize
            case "b", "\u{1B}[5~": page.top -= page.pageSize
            case "g", "\u{1B}[H", "\u{1B}[1~": page.top = 0
            case "G", "\u{1B}[F", "\u{1B}[4~": page.top = entries.count
            default: break
            }
            rest = rest.dropFirst(length)
        }
        return !bytes.isEmpty
    }

    private mutating func collect() throws {
        let finds = try call.collect(from: vault, at: call.clock.now)
        let names = finds.map { "\($0.code.text): \($0.pattern)" }.joined(separator: ", ")
        let progress = vault.contents.album.progress
        message = (
            finds.isEmpty ? Styled("Nothing to collect.", .dim) : Styled("Collected \(names). \(progress).", .good),
            call.clock.uptime + .seconds(5)
        )
    }

    private mutating func draw(at now: Moment, size: (columns: Int, rows: Int)) throws {
        let shown = message.flatMap { call.clock.uptime < $0.until ? $0.text : nil }
        call.console.write(try page.frame(of: entries, in: vault.contents.game, at: now, message: shown, size: size))
        try call.console.flush()
    }
}
