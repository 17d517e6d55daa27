import Drawing
import Failures
import Interchange
import OneTimeCodes
import Platform
import QRCodes
import Text
import VaultStore

extension Command {
    static let export: Command = Command(
        name: "export", topic: .accounts, summary: "Write the accounts out for another app",
        details: """
            It asks for the passphrase even when the vault is unlocked. `aegis` is encrypted under a password of its \
            own, and holds everything. `uri` and `google` are not encrypted, so they need --plaintext. On a terminal, \
            `google` shows its QR codes one after another.
            An account that the format cannot hold is named, and the status is 1.
            """,
        options: [
            Option("format", formatNames, suggesting: .words(ExportFormat.all.map(\.name)), "What to write").required,
            Option("plaintext", "Allow the secrets to be written unencrypted"),
            Option("output", "FILE", suggesting: .file, "Write a new file, of mode 0600, instead of standard output"),
            .filePassphraseFile,
        ],
        examples: [
            "export --format aegis --output aegis.json", "export --format uri --plaintext --output uris.txt",
            "export --format google --plaintext",
        ]
    ) { call in
        guard let format = ExportFormat.all.first(where: { $0.name == call.value("format")?.lowercased() }) else {
            throw Failure.usage(
                call.value("format").map { "--format cannot be \($0.echoed)" } ?? "`export` needs a format",
                remedy: "give --format \(formatNames)")
        }
        guard format.canEncrypt || call.has("plaintext") else {
            throw Failure.usage(
                "the \(format.name) format cannot be encrypted",
                remedy: "add --plaintext if you mean it, or use --format aegis")
        }
        try call.refuseTogether("plaintext", Option.filePassphraseFile.name)
        let path = try call.newFilePath()
        let all = try call.contentsWithPassphrase(toWrite: call.value("output")).entries.map(\.account)
        let objections = all.map(format.objection)
        let accounts = zip(all, objections).filter { $1 == nil }.map(\.0)

        if path == nil, format.name == "google", call.display.canRedraw, let terminal = call.host.terminal() {
            try call.showTransferCodes(for: accounts, on: terminal)
        } else {
            let password =
                call.has("plaintext") ? nil : try call.filePassphrases.new(asking: "Password for the export: ")
            try call.deliver(format.write(accounts, password), to: path)
        }
        call.console.note("Exported \(accounts.count.counting("account"))\(path.map { " to " + $0.harmless } ?? "").")
        if !format.keepsNotesAndGroups, accounts.contains(where: { !$0.note.isEmpty || !$0.groups.isEmpty }) {
            call.console.warn(Failure("this format has no notes or groups", remedy: "--format aegis keeps them"))
        }
        for account in accounts {
            guard let caution = format.caution(account) else { continue }
            call.console.warn(
                Failure("\(account.label.shown): \(caution)", remedy: "compare its code there with `checkem now`"))
        }
        for case (let account, let objection?) in zip(all, objections) {
            call.console.report(Failure("\(account.label.shown): \(objection)"), as: "left out")
        }
        guard accounts.count == all.count else { throw QuietExit(status: .failure) }
    }

    private static let formatNames: String = ExportFormat.all.map(\.name).joined(separator: "|")
}

extension Call {
    /// `--output`, refused before any passphrase is asked for if it would overwrite something.
    func newFilePath() throws -> String? {
        guard let path = value("output"), path != "-" else { return nil }
        guard host.files.status(path, followingLinks: false) == nil else {
            throw Failure("\(path.harmless) already exists", remedy: "it was left alone; choose another name")
        }
        return path
    }

    func deliver(_ bytes: [UInt8], to path: String?) throws {
        guard let path else {
            console.write(bytes: bytes)
            return try console.flush()
        }
        do { try host.files.create(path, with: bytes) } catch { throw error.failure(to: "write \(path.harmless)") }
    }

    fileprivate func showTransferCodes(for accounts: [Account], on terminal: Terminal) throws {
        let room = terminal.size
        let uris = GoogleTransfer.uris(for: accounts) { uri in
            (try? display.size(of: QRCode(uri))).map { $0.columns <= room.columns && $0.rows < room.rows } ?? false
        }
        let drawings = try uris.map { try display.drawing(of: QRCode($0)) }
        for (index, drawing) in drawings.enumerated() {
            console.write(drawing)
            try console.flush()
            let advice = "Code \(index + 1) of \(drawings.count)."
            guard index + 1 < drawings.count else { return console.note(advice) }
            guard try terminal.askHidden(advice + " Press Enter for the next.", limit: 1 << 10) != nil else {
                throw Failure.interrupted
            }
        }
    }
}
