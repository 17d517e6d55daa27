import Agent
import Terminal
import Vault

/// Settles which account a command is about: by its words, or else by asking.
/// Cancelling ends it quietly, with status 1.
package struct AccountChooser {
    private static let noPicker: Failure = Failure(
        "picking needs a terminal that can redraw itself", remedy: "name a menu, as in --menu 'rofi -dmenu -i'")
    private static let noAccounts: Failure = Failure(
        "there are no accounts yet", remedy: "try `checkem add` or `checkem import`")

    private let session: Session
    /// What will be done with the account or its code.
    private let verb: String

    /// Whether the account is chosen for its code.
    private var givesCode: Bool = false

    package init(_ session: Session, verb: String) {
        self.session = session
        self.verb = verb
    }

    package init(_ session: Session, codeTo verb: String) {
        self.init(session, verb: verb)
        givesCode = true
    }

    /// The account that the words mean. If several match, a person chooses, and a script is told of them all.
    package func account(_ words: [String], in vault: any UnlockedVault) throws -> Entry {
        let candidates = try session.lookUp(in: vault) { try session.candidates(for: words, in: $0) }
        return try only(of: candidates, matching: words, outOf: vault.contents.entries)
    }

    /// The same, among accounts that include removed ones.
    package func account(_ words: [String], among entries: [Entry], kind: [Entry].Kind) throws -> Entry {
        let candidates = try entries.candidates(for: words, kind: kind, isExact: !session.host.isInteractive)
        return try only(of: candidates, matching: words, outOf: entries)
    }

    private func only(of candidates: [Entry], matching words: [String], outOf all: [Entry]) throws -> Entry {
        guard candidates.count > 1, session.host.isInteractive, let picker else {
            return try candidates.only(matching: words.joined(separator: " "))
        }
        return try choose(among: candidates, outOf: all, closestTo: words, with: picker)
    }

    private var picker: Picker? {
        var picker = Picker(session)
        picker?.givesCode = givesCode
        return picker
    }

    /// The account for a name that was typed with no command. Only a single time-based match is taken without asking.
    package func account(named words: [String], among candidates: [Entry], outOf all: [Entry]) throws -> Entry {
        if let only = candidates.onlyTimeBased { return only }
        if let picker {
            return try choose(among: candidates, outOf: all, closestTo: words, with: picker)
        }

        let label = try candidates.only(matching: words.joined(separator: " ")).label.shown
        throw Failure(
            "\(label) is counter-based (HOTP), so its name alone does not use up a code",
            remedy: "write `checkem \(verb) \(ShellWords.escaped(label, inside: nil))`")
    }

    package var hasPicker: Bool { Picker(session) != nil }

    /// Throws unless the picker can run. Call it before the passphrase is asked for.
    package func checkTerminal() throws(Failure) { if !hasPicker { throw Self.noPicker } }

    /// Opens the picker with the words typed in, unless they leave no doubt.
    package func pick(_ words: [String], among entries: [Entry]) throws -> Entry {
        let query = words.joined(separator: " ")
        try entries.refuse(words, ifAmong: session.contents?.removed ?? [])
        let found = AccountQuery(query.trimmed, isExact: true).find(in: entries, by: .name) {
            AccountQuery.Target($0.account)
        }
        if !words.isEmpty, let only = found.onlyTimeBased { return try current(only) }

        guard var picker else { throw Self.noPicker }
        picker.readsFollowed = entries.count == session.contents?.entries.count
        let offered = try offered(entries)
        return try asking { try picker.choose(among: offered, query: query, verb: verb) }[0]
    }

    /// Opens the picker, in which Tab marks accounts.
    package func pickSeveral(among entries: [Entry]) throws -> [Entry] {
        guard var picker else { throw Self.noPicker }
        guard !entries.isEmpty else { throw Self.noAccounts }

        picker.choosesSeveral = true
        return try asking { try picker.choose(among: entries, verb: verb) }
    }

    /// Opens the picker with the accounts that some text mentions first.
    ///
    /// Any wait for a fresh code is inside the picker, so nothing is printed.
    /// What is typed during it belongs after the code.
    package func pick(in vault: any UnlockedVault, mentionedIn text: String) throws -> (
        entry: Entry, typedAhead: String
    ) {
        guard var picker else { throw Self.noPicker }
        let offered = Mentions(in: text).ordering(try offered(vault.contents.entries))
        picker.readsFollowed = true
        var typedAhead = ""
        picker.takeKeyWhileWaiting = { typedAhead = $0.typed(into: typedAhead) ?? typedAhead }
        return (try asking { try picker.choose(among: offered, verb: verb) }[0], typedAhead)
    }

    /// Opens the picker for a program's question. Returns nil if the user would rather type the answer.
    func pickOrDecline(mentionedIn text: String) throws -> Entry? {
        guard var picker else { throw Self.noPicker }
        let offered = Mentions(in: text).ordering(try offered(session.contents?.entries ?? []))
        picker.readsFollowed = true
        picker.canBeDeclined = true
        // The code is waited for later, after any other question.
        picker.givesCode = false
        do {
            return try current(asking { try picker.choose(among: offered, verb: verb) }[0])
        } catch is Picker.Declined {
            return nil
        }
    }

    /// Offers the accounts that the words match in a menu program.
    package func pick(_ words: [String], among entries: [Entry], in menu: OutsideMenu) throws -> Entry {
        try entries.refuse(words, ifAmong: session.contents?.removed ?? [])
        let matches = AccountIndex(try offered(entries)).find(words.joined(separator: " "), by: .picker)
        guard !matches.isEmpty else { throw Failure("no account matches", remedy: "`checkem list` shows them") }

        let chosen = try asking {
            let line = try menu.choose(among: matches.map(\.label.shown)) {
                guard session.lockIfDue() == nil else { throw Session.lockedMeanwhile }
            }

            // Most menus print whatever was typed if it matches nothing.
            let listed = matches.filter { $0.label.shown == line }
            return try listed.count == 1 ? listed : line.map { [try matches.account([$0])] } ?? []
        }
        return try current(chosen[0])
    }

    /// The account with its present key, once any followed backup that may have a newer one has been read.
    func current(_ entry: Entry) throws -> Entry {
        guard let vault = session.vault else { return entry }
        let found = try session.lookUp(in: vault) { [$0.account(withKey: entry.id)].compactMap { $0 } }
        guard let current = found.first else { throw VaultError.accountGone }
        return current
    }

    private func choose(among candidates: [Entry], outOf all: [Entry], closestTo words: [String], with picker: Picker)
        throws -> Entry
    {
        let closestFirst = AccountIndex(byRecentUse(candidates)).find(words.joined(separator: " "), by: .list)
        return try asking { try picker.choose(among: closestFirst, outOf: all, verb: verb) }[0]
    }

    private func offered(_ entries: [Entry]) throws(Failure) -> [Entry] {
        guard !entries.isEmpty else { throw Self.noAccounts }
        return byRecentUse(entries)
    }

    private func byRecentUse(_ entries: [Entry]) -> [Entry] {
        (try? CodeLedger(for: session))?.byRecentUse(entries) ?? entries
    }

    /// Runs the question, and returns at least one chosen account as it is afterwards: meanwhile it may have been
    /// edited or removed.
    private func asking(_ question: () throws -> [Entry]) throws -> [Entry] {
        session.settle()
        let removed = session.contents?.removed ?? []
        let answer = try session.listeningForLock(question)
        guard !answer.isEmpty else { throw QuietExit(status: .failure) }
        guard try session.rereadOrLock(), let contents = session.contents else {
            throw VaultError.keyChanged
        }

        return try answer.map { chosen in
            let entry =
                removed.contains(chosen)
                ? contents.removed.first { $0.id == chosen.id } : contents.account(withKey: chosen.id)
            guard let entry else { throw VaultError.accountGone }
            return entry
        }
    }
}

extension Session {
    /// The account that the words mean, with its present key. If several match, a person chooses, and a script is told of
    /// them all. `verb` is what will be done with it.
    package func find(_ words: [String], to verb: String) throws -> Entry {
        try AccountChooser(self, verb: verb).account(words, in: vault ?? open())
    }
}
