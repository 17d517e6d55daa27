import Session
import Terminal
import Vault

/// Reads or replaces an account's note, which is guarded like its key.
struct Note: Command {
    static let about: About = About(
        "note", topic: .accounts, summary: "Print or set an account's note and recovery codes",
        details: """
            Notes hold sites' recovery codes, so it asks for the passphrase even when the vault is unlocked. The status \
            is 1 when there is nothing to print.
            A recovery code is a line that reads `[ ] CODE`, or `[x] CODE` once it has been taken.

            A text that is replaced, cleared, or overruled by another machine is kept: --earlier prints the last \
            \(EarlierNote.keptCount).
            """,
        examples: [
            "note github", "note github --add-codes", "note github --take", "note github --set",
            "note github --earlier", "note github --clear --purge",
        ])

    @Argument("ACCOUNT", atLeastOne: true, suggesting: .account) private var words: [String]
    @Option(.flag("set", "Replace it with standard input")) private var sets: Bool
    @Option(.flag("clear", "Delete it").excluding("set")) private var clears: Bool
    @Option(.flag("purge", "With --clear, erase it and its earlier texts for good, from the backups too"))
    private var purges: Bool
    @Option(.flag("earlier", "Print its earlier texts, newest first").excluding("set", "clear")) private
        var wantsEarlier: Bool

    @Option(
        .flag("add-codes", "Add each line of standard input as a recovery code").excluding("set", "clear", "earlier"))
    private var addsCodes: Bool
    @Option(
        .flag("take", "Mark the first unused recovery code, and print it").excluding(
            "set", "clear", "earlier", "add-codes"))
    private var takesCode: Bool

    func run(_ call: Call) throws {
        guard clears || !purges else { throw Failure.usage("--purge goes with --clear", remedy: "give both") }

        let vault = try call.session.open(addsCodes ? [] : .passphrase)
        let entry = try call.session.find(words, to: "choose")

        if purges {
            try vault.update { try $0.purgeNotes(of: entry.id) }
            call.console.note("Purged the note of \(entry.label.shown), and its earlier texts.")
        } else if sets || clears {
            try replaceNote(of: entry, with: sets ? readNote(call.host) : "", in: vault, console: call.console)
        } else if addsCodes {
            try addCodes(to: entry, in: vault, call: call)
        } else if takesCode {
            try takeCode(of: entry, in: vault, call: call)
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
        let text = try host.readNoteText(called: "the note")
        guard !text.trimmed.isEmpty else {
            throw Failure("the new note is empty, so nothing was changed", remedy: "--clear deletes a note")
        }
        return text
    }

    private func addCodes(to entry: Entry, in vault: any UnlockedVault, call: Call) throws {
        let codes = try call.host.readRecoveryCodes()
        guard !codes.isEmpty else {
            throw Failure("there was no code, so nothing was changed", remedy: "give one to a line")
        }

        let count = try vault.update { try $0.addRecoveryCodes(codes, to: entry.id) }
        let repeats = count == codes.count ? "" : " The others were there already, or used."
        call.console.note("Added \(count.counting("recovery code")) to \(entry.label.shown).\(repeats)")
    }

    private func takeCode(of entry: Entry, in vault: any UnlockedVault, call: Call) throws {
        let (code, left) = try vault.update { editor in
            (
                try editor.takeRecoveryCode(of: entry.id),
                RecoveryCodes(in: try editor.account(entry.id).note).unused.count
            )
        }
        guard let code else {
            throw Failure(
                "\(entry.label.shown) has no unused recovery code",
                remedy: "get new ones from the site, and give them to --add-codes")
        }

        call.console.makeOutputPrivate()
        call.console.note("Marked one as used. \(entry.label.shown) has \(left.counting("recovery code")) left.")
        guard call.wantsJSON else { return try show([Styled(code)], call: call) }
        call.console.print(json: [
            ("account", .string(entry.label.text)), ("code", .string(code)), ("left", .integer(left)),
        ])
    }
}
