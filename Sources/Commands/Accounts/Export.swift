import Formats
import Session
import Terminal

/// Hands every secret that a format can hold to another app.
struct Export: Command {
    static let about: About = About(
        "export", topic: .accounts, summary: "Write accounts out for another app, or for paper",
        details: """
            Words choose accounts as in `list`. It asks for the passphrase even when the vault is unlocked. \
            `paper` is an HTML page to print, with each QR code, key and note. `aegis` is encrypted under a password of its \
            own, and holds notes and groups too. The others are not encrypted, so they need --plaintext. On a terminal, \
            `google` shows its QR codes one after another.
            An account that the format cannot hold, or whose clock offset is lost, is named, and the status is 1.
            """,
        examples: [
            "export --format aegis --output aegis.json", "export --format uri --plaintext --output uris.txt",
            "export --format google --plaintext", "export github --format uri --plaintext",
            "export --format paper --plaintext --output keys.html",
        ])

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(.format, shownAsRequired: true) private var format: ExportFormat?
    @Option(.flag("plaintext", "Allow the keys to be written unencrypted").excluding("file-passphrase-file")) private
        var isPlaintext: Bool
    @Option(.file("output", "Write a new file, of mode 0600, instead of standard output"))
    private var outputPath: String?
    @Option(repeating: .onlyGroup) private var groups: [String]
    @Option(.filePassphraseFile) private var passwordFile: String?

    func run(_ call: Call) throws {
        let format = try checkedFormat()
        if let path = outputPath?.lowercased(),
            [".png", ".jpg", ".jpeg", ".svg", ".gif"].contains(where: path.hasSuffix)
        {
            throw Failure.usage(
                "`export` writes text, not pictures",
                remedy: "leave out --output to show Google's QR codes here, or use `checkem qr ACCOUNT --output FILE`")
        }
        let output = try OutputFile(outputPath, call: call)
        guard !format.isPage || output.view == nil else {
            throw Failure.usage("that page is for a browser to print", remedy: "add --output keys.html")
        }
        let all = try call.session.open(.passphrase).contents.entries.selected(by: words, inGroups: groups).map(
            \.account)

        let objections = all.map(format.objection)
        let accounts = zip(all, objections).filter { $1 == nil }.map(\.0)
        try write(accounts, as: format, to: output, call: call)

        let place = output.path.map { " to " + $0.sanitized } ?? ""
        call.console.note("Exported \(accounts.count.counting("account"))\(place).")
        if !words.isEmpty || !groups.isEmpty {
            call.console.note("That is \(accounts.map(\.label).listed).")
            call.console.note(
                "A key that you hand over cannot be taken back. Only setting the site up again ends it.", .caution)
        }
        guard !format.isPage else {
            return call.console.tip("Print it from a browser, and then delete it: the keys are not encrypted.")
        }
        warnOfLosses(from: accounts, in: format, console: call.console)

        for case (let account, let objection?) in zip(all, objections) {
            call.console.report(Failure("\(account.label.shown): \(objection)"), as: "left out")
        }
        guard accounts.count == all.count, accounts.allSatisfy({ $0.generator.offset == .zero }) else {
            throw QuietExit(status: .failure)
        }
    }

    private func checkedFormat() throws(Failure) -> ExportFormat {
        guard let format else { throw .usage("`export` needs a format", remedy: "give \($format.usage)") }
        guard format.canEncrypt || isPlaintext else {
            throw .usage(
                "the \(format.name) format cannot be encrypted",
                remedy: "add --plaintext if you mean it, or use --format aegis")
        }

        return format
    }

    private func write(_ accounts: [Account], as format: ExportFormat, to output: OutputFile, call: Call) throws {
        if isPlaintext, let view = output.view { return try show(accounts, as: format, in: view, call: call) }

        let passwords = Passphrases(forOtherFile: passwordFile, host: call.host)
        let password = isPlaintext ? nil : try passwords.new(asking: "Password for the export: ")
        try output.write(format.write(accounts, password))
    }

    private func show(_ accounts: [Account], as format: ExportFormat, in view: SecretView, call: Call) throws {
        let display = call.console.display
        guard format.isTransferCodes, display.canRedraw, let size = display.terminal?.size else {
            let text = String(utf8: try format.write(accounts, nil)).withoutFinal("\n")
            return try view.show(text.components(separatedBy: "\n").map { Styled($0) })
        }

        let uris = GoogleTransfer.uris(for: accounts) { uri in
            (try? display.fits(QRCode(uri), within: (size.columns, size.rows - 1))) ?? false
        }
        try view.show(uris.map { try QRCode($0) })
    }

    private func warnOfLosses(from accounts: [Account], in format: ExportFormat, console: Console) {
        if !format.keepsNotesAndGroups, accounts.contains(where: { !$0.note.isEmpty || !$0.groups.isEmpty }) {
            console.warn(Failure("this format has no notes or groups", remedy: "--format aegis keeps them"))
        }

        if accounts.contains(where: { $0.alias != nil }) { console.warn(Failure("no other app's format has aliases")) }

        for account in accounts {
            console.warnIfOffsetIsLost(from: account)
            guard let caution = format.caution(account) else { continue }
            console.warn(
                Failure("\(account.label.shown): \(caution)", remedy: "compare its code there with `checkem now`"))
        }
    }

}

extension Console {
    func warnIfOffsetIsLost(from account: Account) {
        guard let mark = account.generator.offsetMark else { return }
        warn(Failure("\(account.label.shown): other apps will not have its \(mark), so their codes will differ"))
    }
}

extension OptionDefinition<ExportFormat> {
    private static let names: [String] = ExportFormat.all.map(\.name)

    fileprivate static let format: Self = .choice(
        "format", names.joined(separator: "|"), of: names, remedy: "give --format " + names.joined(separator: "|"),
        "What to write"
    ) { word in
        ExportFormat.all.first { $0.name == word.lowercased() }
    }
}
