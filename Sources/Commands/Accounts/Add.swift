import Agent
import Formats
import Session
import Terminal
import Vault

/// Stores what an `AccountInput` gives, and shows the first codes.
struct Add: Command {
    static let about: About = About(
        "add", topic: .accounts, summary: "Add an account from a key, a URI or a QR code",
        details: """
            With nothing, it asks for the key or URI without showing it. `-` reads URIs or an image from standard \
            input. With --clipboard, that is cleared as after `copy`. It shows the first code, which the site will ask for. \
            On a terminal it shows the next one too, and offers to keep the site's recovery codes. Options win over what a URI says.
            When a site has been set up again, --replace gives its account the new key and keeps all else. If the label \
            is taken, you are asked about that; with nobody to ask, the new account is numbered.
            Input that could be read in two ways, such as a key with words beside it or a wrapped URI, is refused \
            with the cause.
            """,
        examples: [
            "add", "add --screen --group Work --alias gh", "add screenshot.png", "add --clipboard",
            "add --issuer Fern --name ada --digits 8",
            "add --replace github", "add --type hotp --counter 12 --hex",
        ])

    @Argument("URI|IMAGE|-", suggesting: .file) private var argument: String?
    @Option(.text("issuer", "ISSUER", "The site's name")) private var issuer: String?
    @Option(.text("name", "NAME", "Your name at the site")) private var name: String?
    @Option(.number("digits", "N", in: Generator.digitsRange, "The length of a code, 4 to 10 (default: 6)"))
    private var digits: Int?
    @Option(.number("period", "SECONDS", in: Period.secondsRange, "How long a code lasts (default: 30)"))
    private var period: Int?
    @Option(.algorithm("SHA1, SHA256 or SHA512 (default: SHA1)")) private var algorithm: Algorithm?
    @Option(.type("totp, hotp or steam (default: totp)")) private var type: String?
    @Option(.number("counter", "N", in: Generator.counterRange, "The counter of the first HOTP code (default: 0)"))
    private var counter: Int?
    @Option(.flag("hex", "The key is hexadecimal, not Base32")) private var isHex: Bool
    @Option(.flag("clipboard", "Read an image, URI or key from the clipboard")) private var readsClipboard: Bool
    @Option(.flag("camera", "Scan a QR code with zbarcam").excluding("clipboard")) private var usesCamera: Bool

    @Option(.flag("screen", "Read the QR code that is on the screen").excluding("clipboard", "camera")) private
        var readsScreen: Bool
    @Option(repeating: .group("Put it in this group")) private var groups: [String]
    @Option(.text("alias", "ALIAS", "A word that finds it before any label does")) private var alias: String?
    @Option(.text("replace", "ACCOUNT", suggesting: .account, "Make it the new key of this account"))
    private var replaced: String?

    func run(_ call: Call) throws {
        let source = try source(on: call.host)
        let input = AccountInput(from: source, options: accountOptions, host: call.host, console: call.console)
        let vault = try call.session.open()
        let named = try replaced.map { try call.session.find([$0], to: "replace") }
        try edit.checkNames(among: vault.contents.entries.filter { $0 != named }.map(\.account))
        let imported = try input.read(needsLabel: named == nil)
        let before = vault.contents.entries
        let stored = try store(imported, replacing: named, in: vault, call: call)
        if case .clipboard(let contents) = source, !imported.accounts.isEmpty {
            try clearClipboard(of: contents, after: vault.contents.settings[.clipboardClear], call: call)
        }
        try showFirstCodes(of: stored, in: vault.contents, call: call)

        if imported.entryCount == 1, let only = imported.skipped.first { throw only.reason }
        call.console.reportLeftovers(of: imported)
        guard imported.entryCount > 0 else {
            // Enter alone at the question is a change of mind.
            if case .standardInput = source, call.host.input.isTerminal { throw QuietExit(status: .failure) }
            throw Failure("there was no account to add", remedy: "give an otpauth:// URI, a key or a QR code")
        }
        let isOnlyOldKeys = stored.isEmpty && !imported.accounts.isEmpty
        guard !imported.leavesKeysBehind, !isOnlyOldKeys else { throw QuietExit(status: .failure) }

        let isNew = { (entry: Entry) in !before.contains { $0.generator == entry.generator } }
        if stored.count == 1, call.host.isInteractive, !call.wantsJSON,
            let entry = vault.contents.entries.first(where: { $0.label == stored[0].label }), isNew(entry)
        {
            try offerToKeepRecoveryCodes(of: entry, in: vault, call: call)
        }
    }

    private var edit: AccountEdit { AccountEdit(alias: alias, joinedGroups: groups) }

    private func offerToKeepRecoveryCodes(of entry: Entry, in vault: any UnlockedVault, call: Call) throws {
        try call.console.flush()
        call.session.settle()
        // A line that has been typed ahead is the next command, and no answer.
        guard Poll.wait([Poll.Interest(call.host.input)], for: .zero).isEmpty else {
            return call.console.tip("`checkem note ACCOUNT --add-codes` keeps the site's recovery codes.")
        }

        let codes = try call.session.listeningForLock {
            try call.host.confirm("Did the site give you recovery codes to keep?") == true
                ? call.host.readRecoveryCodes() : []
        }
        guard !codes.isEmpty else { return }

        // A site that gives new codes has ended the old ones.
        let old = RecoveryCodes(in: entry.account.note)
        let endedCount = old.unused.count { !codes.contains($0) }
        try vault.update {
            try $0.setNote(of: entry.id, to: RecoveryCodes(in: old.marking { !codes.contains($0) }).adding(codes))
        }
        let ended = endedCount == 0 ? "" : ", and marked \(endedCount.counting("old one")) as used"
        call.console.note(
            "Kept \(codes.count.counting("recovery code"))\(ended). `checkem note ACCOUNT --take` gives one.")
    }

    /// Adds the accounts or replaces a key, and returns the accounts that now have what was read.
    private func store(_ imported: ImportedEntries, replacing named: Entry?, in vault: any UnlockedVault, call: Call)
        throws -> [Account]
    {
        guard let first = imported.accounts.first else { return [] }
        guard (named == nil && alias == nil) || imported.entryCount == 1 else {
            throw Failure(
                "--\(named == nil ? "alias" : "replace") takes one key, and that has \(imported.entryCount.grouped)",
                remedy: "nothing was changed")
        }

        if let entry = try named ?? (imported.entryCount == 1 ? askToReplace(with: first, in: vault, call: call) : nil)
        {
            let account = try vault.update { editor in
                if edit != AccountEdit() { try editor.apply(edit, to: [entry.id]) }
                return try editor.replaceKey(of: entry.id, withThatOf: first)
            }
            call.console.note("\(account.label.shown) has a new key. `checkem restore` lists the old one.")
            return [account]
        }
        let additions = try vault.update { try $0.add(imported.accounts, then: edit) }
        for addition in additions { call.console.note(addition.summary()) }
        return additions.filter { $0.outcome != .oldKey }.map(\.account)
    }

    /// The account that has the new one's label, if there is a person who says that its site has been set up again.
    private func askToReplace(with account: Account, in vault: any UnlockedVault, call: Call) throws -> Entry? {
        guard call.host.isAttended, call.console.reachesPerson,
            let holder = vault.contents.entries.first(where: { $0.label.text.folded == account.label.text.folded }),
            try vault.preview({ try $0.add([account]) }).first?.outcome == .addedUnderNewLabel
        else { return nil }
        let question = "You already have \(holder.label.shown). Does this key replace that one?"
        return try call.host.confirm(question) == true ? holder : nil
    }

    private func source(on host: Host) throws -> AccountInput.Place {
        if argument != nil, readsClipboard || usesCamera || readsScreen {
            throw Failure.usage(
                "`add` takes its account from one place", remedy: "leave out the argument or the option")
        }

        if usesCamera { return .camera }
        if readsScreen { return .screen }
        if readsClipboard { return .clipboard(try Clipboard.reader(on: host).contents(on: host)) }
        return argument.map(AccountInput.Place.argument) ?? .standardInput
    }

    private func clearClipboard(of contents: [UInt8], after delay: Duration?, call: Call) throws {
        guard let delay, !call.session.isDemo else { return }
        try Clipboard.reader(on: call.host).scheduleClearing(of: contents, after: delay, on: call.host)
        call.console.note("The clipboard clears in \(DurationText.rough(delay)).", .dim)
    }

    private var accountOptions: AccountOptions {
        var parameters: [CodeParameter: String] = [:]
        parameters[.type] = type
        parameters[.algorithm] = algorithm?.rawValue
        parameters[.digits] = digits.map(String.init)
        parameters[.period] = period.map(String.init)
        parameters[.counter] = counter.map(String.init)

        return AccountOptions(issuer: issuer, name: name, isHex: isHex, parameters: parameters)
    }

    private func showFirstCodes(of accounts: [Account], in contents: Contents, call: Call) throws {
        let labels = Set(accounts.map(\.label.text))
        let entries = contents.entries.filter { labels.contains($0.label.text) }
        guard !call.wantsJSON else { return List.print(entries.map(\.account), call: call) }

        // The key is stored, whatever the clock says.
        do { try call.session.checkClock() } catch { return call.console.warn(error) }
        let board = CodeBoard(
            game: contents.game, time: call.host.clock.now, display: call.console.display,
            alwaysShowsNext: entries.count == 1 && call.console.display.terminal != nil)
        call.console.print(lines: board.lines(for: entries.filter(\.generator.pace.isTimed)))
    }
}
