import Drawing
import Failures
import Interchange
import OneTimeCodes
import Platform
import Time
import VaultStore

extension Command {
    static let add: Command = Command(
        name: "add", topic: .accounts, summary: "Add an account from a key, a URI or a QR code",
        details: """
            With nothing, it asks for the key or URI without showing it. `-` reads URIs or an image from standard \
            input. It ends by showing the first code, which the site will ask for. Options win over what a URI says.
            Input that could be read in two ways, such as a key with words beside it or a wrapped URI, is refused \
            with the cause.
            """,
        arguments: [Argument("URI|IMAGE|-", .optional, suggesting: .file)],
        options: [
            Option("issuer", "ISSUER", "The site's name"), Option("name", "NAME", "Your name at the site"),
            Option("digits", "N", "The length of a code, 4 to 10 (default: 6)"),
            Option("period", "SECONDS", "How long a code lasts (default: 30)"),
            Option(
                "algorithm", "NAME", suggesting: .words(Algorithm.allCases.map(\.rawValue)),
                "SHA1, SHA256 or SHA512 (default: SHA1)"),
            Option("type", "TYPE", suggesting: .words(AccountOptions.types), "totp, hotp or steam (default: totp)"),
            Option("counter", "N", "The counter of the first HOTP code (default: 0)"),
            Option("hex", "The key is hexadecimal, not Base32"),
            Option("clipboard", "Read an image, URI or key from the clipboard"),
            Option("camera", "Scan a QR code with zbarcam"),
        ],
        examples: [
            "add", "add screenshot.png", "add --clipboard", "add --issuer Fern --name ada --digits 8",
            "add --type hotp --counter 12 --hex",
        ]
    ) { call in
        try call.refuseTogether("clipboard", "camera")
        if !call.arguments.isEmpty, call.has("clipboard") || call.has("camera") {
            throw Failure.usage(
                "`add` takes its account from one place", remedy: "leave out the argument or the option")
        }
        let options = try AccountOptions(call)
        var imported = ImportedEntries(amend: options.apply)
        let vault = try call.openVault()
        try AccountInput(call: call, options: options).read(into: &imported)
        let additions = imported.accounts.isEmpty ? [] : try vault.update { try $0.add(imported.accounts) }
        for addition in additions { call.console.note(addition.summary()) }
        let labels = Set(additions.map(\.account.label.text))
        let entries = vault.contents.entries.filter { labels.contains($0.label.text) }
        if call.wantsJSON {
            call.list(entries.map(\.account))
        } else {
            let board = CodeBoard(game: vault.contents.game, time: call.clock.now, display: call.display)
            call.console.print(lines: try board.lines(for: entries.filter { $0.generator.pace.isTimed }))
        }
        if imported.entryCount == 1, let only = imported.skipped.first { throw only.reason }
        call.reportLeftovers(of: imported)
        guard imported.entryCount > 0 else {
            throw Failure("there was no account to add", remedy: "give an otpauth:// URI, a key or a QR code")
        }
        guard imported.skipped.isEmpty else { throw QuietExit(status: .failure) }
    }
}
