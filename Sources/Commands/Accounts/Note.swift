import Session
import Terminal
import Vault

/// Reads or replaces an account's note, which is guarded like its key.
struct Note: Command {
    static let about: About = About(
        "note", topic: .accounts, summary: "Print or set an account's note",
        details: """
            Notes hold sites' recovery codes, so it asks for the passphrase even when the vault is unlocked. The status \
            is 1 when there is nothing to print.
            A text that is replaced, cleared, or overruled by another machine is kept: --earlier prints the last \
            \(EarlierNote.keptCount).
            """,
        examples: ["note github", "note github --set", "note github --earlier", "note github --clear --purge"])

    private static let sizeLimit: Int = 64 << 10

    @Argument("ACCOUNT", atLeastOne: true, suggesting: .account) private var words: [String]
    @Option(.flag("set", "Replace it with standard input")) private var sets: Bool
    @Option(.flag("clear", "Delete it").excluding("set")) private var clears: Bool
    @Option(.flag("purge", "With --clear, erase it and its earlier texts for good, from the backups too"))
    private var purges: Bool
    @Option(.flag("earlier", "Print its earlier texts, newest first").excluding("set", "clear")) private
        var wantsEarlier: Bool

    func run(_ call: Call) throws {
        guard clears || !purges else { throw Failure.usage("--purge goes with --clear", remedy: "give both") }

        let vault = try call.session.open(.passphrase)
        let entry = try call.session.find(words, to: "choose")

        if purges {
            try vault.update { try $0.purgeNotes(of: entry.id) }
            call.console.note("Purged the note of \(entry.label.shown), and its earlier texts.")
        } else if sets || clears {
            try replaceNote(of: entry, with: sets ? readNote(call.host) : "", in: vault, console: call.console)
        } else if wantsEarlier {
            try show(vault.contents.earlierNotes(of: entry), of: entry.label, call: call)
        } else {
            try showNote(of: entry, hasEarlierTexts: !vault.contents.earlierNotes(of: entry).isEmpty, call: call)
        }
    }

    private func replaceNote(of entry: Entry, with text: String, in vault: any UnlockedVault, console: Console) throws {
        let before = try vault.update { editor in
            let before = (note: try editor.account(entry.id).note, earlier: editor.contents.earlierNotes(of: entry))
            try editor.setNote(of: entry.id, to: text)
            return before
        }

        let label = entry.label.shown
        if sets {
            let size = text.components(separatedBy: "\n").count.counting("line")
            console.note("\(before.note.isEmpty ? "Saved" : "Replaced") the note of \(label): \(size).")
        } else {
            console.note(before.note.isEmpty ? "\(label) had no note." : "Cleared the note of \(label).")
        }

        let kept = vault.contents.earlierNotes(of: entry).map(\.text)
        if kept.contains(before.note) { console.note("The former text is kept: --earlier prints it.", .dim) }

        let droppedCount = before.earlier.count { $0.text != text && !kept.contains($0.text) }
        if droppedCount > 0 {
            console.note("It keeps \(EarlierNote.keptCount) earlier texts, so the oldest \(droppedCount) went.")
        }
    }

    private func showNote(of entry: Entry, hasEarlierTexts: Bool, call: Call) throws {
        let note = entry.account.note
        guard !note.isEmpty else {
            let remedy = hasEarlierTexts ? "--earlier prints the texts that it had" : "--set gives it one"
            throw Failure("\(entry.label.shown) has no note", remedy: remedy)
        }

        call.console.makeOutputPrivate()
        guard call.wantsJSON else { return try show(lines(of: note), call: call) }
        call.console.print(json: [("account", .string(entry.label.text)), ("note", .string(note))])
    }

    private func show(_ notes: [EarlierNote], of label: Label, call: Call) throws {
        guard !notes.isEmpty else { throw Failure("the note of \(label.shown) has no earlier text") }

        call.console.makeOutputPrivate()
        guard call.wantsJSON else {
            let blocks = notes.map { note in
                [Styled("Written \(TimeText.dateAndClock(note.written, now: call.enteredAt)):", .bold)]
                    + lines(of: note.text)
            }
            return try show(Array(blocks.joined(separator: [""])), call: call)
        }

        for note in notes {
            let written = JSON.string(TimeText.rfc3339(note.written))
            call.console.print(json: [
                ("account", .string(label.text)), ("note", .string(note.text)), ("written", written),
            ])
        }
    }

    private func lines(of note: String) -> [Styled] {
        note.withoutFinal("\r\n").components(separatedBy: "\n").map { Styled($0) }
    }

    /// A file gets the lines as they are. The view makes them safe for a terminal, since an imported note is untrusted.
    private func show(_ lines: [Styled], call: Call) throws {
        guard let view = SecretView(call.session) else { return call.console.print(lines: lines) }

        try view.show(
            lines.map { line in
                let text = line.text.withoutFinal("\r").replacingOccurrences(of: "\t", with: "    ")
                return text == line.text ? line : Styled(text)
            })
    }

    private func readNote(_ host: Host) throws -> String {
        let bytes: [UInt8]

        if let keyboard = Terminal(host.input) {
            let question = "Type or paste the note, then press Ctrl-D (hidden): "
            let typed = try (host.terminal() ?? keyboard).askHidden(question, limit: Self.sizeLimit, until: .controlD)
            bytes = typed.map(Array.init) ?? []
        } else {
            do {
                bytes = try host.input.readAll(limit: Self.sizeLimit)
            } catch {
                guard error == .tooLarge else { throw error.failure(to: "read the note") }
                throw Failure("the note is longer than the limit of 64 KiB", remedy: "nothing was changed; shorten it")
            }
        }

        guard let given = String(unicodeFile: bytes) else { throw Failure.notUnicode("the note") }
        let text = given.replacingOccurrences(of: "\r\n", with: "\n").withoutFinal("\r\n")
        guard !text.trimmed.isEmpty else {
            throw Failure("the new note is empty, so nothing was changed", remedy: "--clear deletes a note")
        }
        return text
    }
}
