import Agent
import Formats
import Terminal

/// The place that `add` takes its accounts from: the argument, a pipe, the clipboard, the screen, the camera or the keyboard.
package struct AccountInput {
    /// Where to look.
    package enum Place {
        case argument(String)
        /// A pipe, or the keyboard.
        case standardInput
        /// What was on the clipboard.
        case clipboard([UInt8])
        case camera, screen
    }

    private let host: Host
    private let console: Console
    private let place: Place
    private let options: AccountOptions
    private let files: InputFiles

    package init(from place: Place, options: AccountOptions, host: Host, console: Console) {
        self.place = place
        self.options = options
        self.host = host
        self.console = console
        files = InputFiles(passwordFile: nil, host: host)
    }

    /// Reads the accounts. With `needsLabel`, a person who types a bare key is asked whose it is.
    package func read(needsLabel: Bool = true) throws -> ImportedEntries {
        var imported = ImportedEntries(amend: options.apply)

        switch place {
        case .camera:
            try scanWithCamera(into: &imported)
        case .screen:
            try readScreen(into: &imported)
        case .clipboard(let contents):
            let source = files.source(contents, called: "the clipboard")
            try take(source, from: "the clipboard", into: &imported)
        case .standardInput, .argument("-"):
            if case .standardInput = place, let keyboard = Terminal(host.input) {
                try ask(on: host.terminal() ?? keyboard, asksForLabel: needsLabel, into: &imported)
            } else {
                try take(files.source(at: "-"), from: "the input", into: &imported)
            }
        case .argument(let path) where host.files.status(path) != nil:
            try take(files.source(at: path), from: path.sanitized, into: &imported)
        case .argument(let uri) where uri.hasPrefix("data:"):
            warnOfHistory()
            try take(files.source(Array(uri.utf8), called: "the argument"), from: "the argument", into: &imported)
        case .argument(let uri):
            try take(uriArgument: uri, into: &imported)
        }
        return imported
    }

    private func readScreen(into imported: inout ImportedEntries) throws {
        let source = files.source(try Screenshot.take(on: host), called: "the screen")
        do {
            try imported.take(source, as: ImportFormat.all)
        } catch let error as PictureError {
            throw Failure(
                "the screen: " + error.report.problem,
                remedy: "see that no window covers the QR code, and zoom in on it")
        }
    }

    private func scanWithCamera(into imported: inout ImportedEntries) throws {
        let camera = try Camera(on: host)
        console.tip("Hold the QR code up to the camera. Ctrl-C gives up.")

        do {
            // A Google export can be several codes, so it reads on until it has them all.
            try Signals.catchingInterrupts {
                try camera.scan { text in
                    try imported.takeURIs(in: text) { _ in nil }
                    let missing = imported.missingTransferCodes.first
                    if let missing { console.tip(missing.problem + ". Show the next.") }
                    return imported.entryCount == 0 || missing != nil
                }
            }
        } catch  where imported.entryCount > 0 && Signals.isInterrupted {
            // Ctrl-C has only stopped the wait for more codes.
            Signals.take(.interrupted)
        }

        guard imported.entryCount > 0 else {
            throw Failure(
                "zbarcam ended without reading a QR code",
                remedy: "run `zbarcam --nodbus` to see whether it finds your camera")
        }
    }

    private func take(uriArgument uri: String, into imported: inout ImportedEntries) throws {
        guard uri.contains(text: "://") else {
            // A short key looks like a mistyped file name, so neither is repeated.
            throw Failure(
                "that is neither a URI nor a file", remedy: "check the path; for a bare key, run `checkem add` alone")
        }

        warnOfHistory()
        try imported.takeURIs(in: uri) { _ in nil }
    }

    private func warnOfHistory() {
        guard console.origin == .commandLine else { return }
        console.warn(
            Failure(
                "that key is now in your shell's history",
                remedy: "delete it there; next time run `checkem add` alone, which asks"))
    }

    private func take(_ source: Source, from place: String, into imported: inout ImportedEntries) throws {
        do {
            try imported.take(source, as: ImportFormat.all)
        } catch ImportError.unrecognised where source.shortText != nil {
            try takeUnaskedKey(source.shortText ?? "", into: &imported)
        } catch  where error is ImportError || error is PictureError {
            throw Failure(reporting: error).located(in: place)
        }
    }

    /// Takes a bare key that was not typed at a prompt. Any word is valid Base32, so the text has to look like a key.
    private func takeUnaskedKey(_ text: String, into imported: inout ImportedEntries) throws {
        try imported.take(at: nil) {
            let draft = try AccountDraft(typed: text)
            let isMeantAsKey = options.describesKey || text.isShapedLikeKey
            // An unsound key goes on, to be refused for its own fault.
            guard isMeantAsKey || !isSound(draft) else { throw AccountError.notAKeyURI }
            return draft
        }
    }

    private func ask(on terminal: Terminal, asksForLabel: Bool, into imported: inout ImportedEntries) throws {
        let answer = try terminal.askHidden("Key or otpauth:// URI (hidden): ", limit: Source.sizeLimit)
        guard let answer, let text = String(utf8: answer).trimmed.nonEmpty else { return }
        guard !text.contains(text: "://"), !text.hasPrefix("data:"), text.utf8.count <= AccountDraft.uriSizeLimit else {
            return try take(files.source(Array(answer), called: "the paste"), from: "the paste", into: &imported)
        }

        var site = ""
        var user = ""
        if asksForLabel, !options.namesAccount, let draft = try? AccountDraft(typed: text), needsLabel(draft) {
            site = try terminal.ask("Site: ")?.trimmed ?? ""
            user = try terminal.ask("Your name there: ")?.trimmed ?? ""
        }
        try imported.take(at: nil) { try AccountDraft(typed: text, title: site, user: user) }
    }

    /// Whether to ask for a label, which is pointless for a key that will be refused.
    /// One in Base64 is valid if the site is Steam.
    private func needsLabel(_ draft: AccountDraft) -> Bool {
        var steam = draft
        steam.issuer = "Steam"
        return draft.issuer.isEmpty && draft.name.isEmpty && (isSound(draft) || isSound(steam))
    }

    private func isSound(_ draft: AccountDraft) -> Bool {
        var draft = draft
        return (try? options.apply(to: &draft)) != nil && (try? draft.validated()) != nil
    }
}
