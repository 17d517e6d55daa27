import Interchange
import OneTimeCodes
import Platform
import Text
import VaultStore

extension Command {
    static let add: Command = Command(
        name: "add", topic: .accounts, summary: "Add an account from a key, a URI or a QR code",
        details: """
            With nothing, it asks for the key or URI without showing it. `-` reads URIs or an image from standard \
            input. It ends by showing the first code, which the site will ask for. Options win over what a URI says.
            """,
        arguments: [Argument("URI|IMAGE|-", .optional, suggesting: .file)],
        options: [
            Option("issuer", "ISSUER", "The site's name"), Option("name", "NAME", "Your name at the site"),
            Option("digits", "N", "The length of a code, 4 to 10 (default: 6)"),
            Option("period", "SECONDS", "How long a code lasts (default: 30)"),
            Option(
                "algorithm", "NAME", suggesting: .words(Algorithm.allCases.map(\.rawValue)),
                "SHA1, SHA256 or SHA512 (default: SHA1)"),
            Option("clipboard", "Read an image, URI or key from the clipboard"),
            Option("camera", "Scan a QR code with zbarcam"),
        ],
        examples: ["add", "add screenshot.png", "add --clipboard", "add --issuer Fern --name ada --digits 8"]
    ) { call in
        try call.refuseTogether("clipboard", "camera")
        if !call.arguments.isEmpty, call.has("clipboard") || call.has("camera") {
            throw Failure.usage(
                "`add` takes its account from one place", remedy: "leave out the argument or the option")
        }
        var harvest = try Harvest(amend: call.amendments())
        let vault = try call.session.unlocked()
        try call.gather(into: &harvest)
        let additions = harvest.accounts.isEmpty ? [] : try vault.update { try $0.add(harvest.accounts) }
        for addition in additions { call.console.note(addition.summary) }
        let labels = Set(additions.map(\.account.label.text))
        let entries = vault.contents.entries.filter { labels.contains($0.label.text) }
        if call.wantsJSON {
            call.list(entries.map(\.account))
        } else {
            let board = CodeBoard(contents: vault.contents, time: call.clock.now, look: call.look)
            call.console.print(lines: try board.lines(for: entries.filter { $0.generator.period != nil }))
        }
        if harvest.entryCount == 1, let only = harvest.skipped.first { throw only.reason }
        call.reportLeftovers(of: harvest)
        guard harvest.entryCount > 0 else {
            throw Failure("there was no account to add", remedy: "give an otpauth:// URI, a key or a QR code")
        }
        guard harvest.skipped.isEmpty else { throw QuietExit(status: .failure) }
    }
}

extension Call {
    fileprivate func amendments() throws -> (inout AccountDraft) -> Void {
        let (digits, period) = (try number("digits", in: 4...10), try number("period", in: 1...86_400))
        let algorithm = try value("algorithm").map { name in
            guard let algorithm = try? Algorithm(named: name) else {
                throw Failure.usage("--algorithm cannot be \(name.echoed)", remedy: "give SHA1, SHA256 or SHA512")
            }
            return algorithm.rawValue
        }
        return { draft in
            (draft.issuer, draft.name) = (value("issuer") ?? draft.issuer, value("name") ?? draft.name)
            (draft.digits, draft.period) = (
                digits.map(String.init) ?? draft.digits, period.map(String.init) ?? draft.period
            )
            draft.algorithm = algorithm ?? draft.algorithm
        }
    }

    fileprivate func gather(into harvest: inout Harvest) throws {
        if has("camera") { return try scanWithCamera(into: &harvest) }
        if has("clipboard") {
            return try take(
                source(Clipboard.contents(on: host), called: "the clipboard"), from: "the clipboard", into: &harvest)
        }
        guard let argument = arguments.first else {
            return try host.input.isTerminal
                ? ask(into: &harvest) : take(source(at: "-"), from: "the input", into: &harvest)
        }
        if argument == "-", host.input.isTerminal { console.tip("Paste the URIs, then press Ctrl-D.") }
        if argument == "-" || host.files.status(argument) != nil {
            return try take(
                source(at: argument), from: argument == "-" ? "the input" : argument.harmless, into: &harvest)
        }
        guard argument.includes("://") else {
            // A short key looks like a mistyped file name, so neither is repeated.
            throw Failure(
                "that is neither a URI nor a file", remedy: "check the path; for a bare key, run `checkem add` alone")
        }
        if session.startShell != nil {
            console.warn(
                Failure(
                    "that key is now in your shell's history",
                    remedy: "delete it there; next time run `checkem add` alone, which asks"))
        }
        try take(text: argument, into: &harvest)
    }

    private func take(_ source: Source, from place: String, into harvest: inout Harvest) throws {
        do {
            try harvest.take(source)
        } catch ImportError.unrecognised where source.shortText != nil {
            try take(text: source.shortText ?? "", into: &harvest)
        } catch let error as ImportError {
            throw error.report.located(in: place)
        }
    }

    private func take(text: String, title: String = "", user: String = "", into harvest: inout Harvest) throws {
        if text.includes("://") { return try harvest.takeURIs(in: text) { _ in nil } }
        // Any sentence is valid Base32, so a key that nobody was asked for has to look like one.
        let wasAskedFor = host.input.isTerminal && arguments.isEmpty && !has("clipboard")
        guard wasAskedFor || text.isShapedLikeKey || has("issuer") || has("name") else {
            throw AccountError.notAKeyURI
        }
        try harvest.take(at: nil) { try AccountDraft(field: text, title: title, user: user) }
    }

    private func ask(into harvest: inout Harvest) throws {
        guard let terminal = host.terminal() ?? Terminal(host.input) else { return }
        let answer = { (question: String, hidden: Bool) -> String in
            guard hidden else { return try terminal.ask(question)?.trimmed ?? "" }
            return try terminal.askHidden(question, limit: Source.sizeLimit).map { String(utf8: $0).trimmed } ?? ""
        }
        let text = try answer("Key or otpauth:// URI (hidden): ", true)
        guard !text.isEmpty else { return }
        let needsLabel =
            !text.includes(":") && !has("issuer") && !has("name")
            && (try? AccountDraft(secret: .loose(text)).validated()) != nil
        try take(
            text: text, title: needsLabel ? answer("Site: ", false) : "",
            user: needsLabel ? answer("Your name there: ", false) : "", into: &harvest)
    }
}
