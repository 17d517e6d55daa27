import AccountMatching
import Basics
import CodeDelivery
import Desktop
import Drawing
import Importing
import OneTimeCodes
import Platform
import VaultAccess
import VaultStore

/// Settles which account a command is about: by its words, or else by asking.
/// Cancelling ends it quietly, with status 1.
package struct AccountChooser {
    private static let noPicker: Failure = Failure(
        "picking needs a terminal that can redraw itself", remedy: "name a menu, as in --menu 'rofi -dmenu -i'")
    private static let noAccounts: Failure = Failure(
        "there are no accounts yet", remedy: "try `checkem add` or `checkem import`")

    private let access: VaultAccess
    /// What will be done with the account or its code.
    private let verb: String

    package init(_ access: VaultAccess, verb: String) {
        self.access = access
        self.verb = verb
    }

    /// The account that the words mean. If several match, a person chooses, and a script is told of them all.
    package func account(_ words: [String], among entries: [Entry], kind: [Entry].Kind = .present) throws -> Entry {
        let find = { (entries: [Entry]) in (try entries.candidates(for: words, kind: kind), entries) }
        let (candidates, entries) = try kind == .present ? access.lookUp(among: entries, find) : find(entries)

        guard candidates.count > 1 else { return candidates[0] }
        guard access.host.isInteractive, let picker = Picker(access) else {
            return try candidates.only(matching: words.joined(separator: " "))
        }
        return try choose(among: candidates, outOf: entries, closestTo: words, with: picker)
    }

    /// The account for a name that was typed with no command. Only a single time-based match is taken without asking.
    package func account(named words: [String], among candidates: [Entry], outOf all: [Entry]) throws -> Entry {
        if let only = candidates.onlyTimeBased { return only }
        if let picker = Picker(access) {
            return try choose(among: candidates, outOf: all, closestTo: words, with: picker)
        }

        let label = try candidates.only(matching: words.joined(separator: " ")).label.shown
        throw Failure(
            "\(label) is counter-based (HOTP), so its name alone does not use up a code",
            remedy: "write `checkem \(verb) \(ShellWords.escaped(label, inside: nil))`")
    }

    package var hasPicker: Bool { Picker(access) != nil }

    /// Throws unless the picker can run. Call it before the passphrase is asked for.
    package func checkTerminal() throws(Failure) { if !hasPicker { throw Self.noPicker } }

    /// Opens the picker with the words typed in, unless they leave no doubt.
    package func pick(_ words: [String], among entries: [Entry]) throws -> Entry {
        let query = words.joined(separator: " ")
        if !words.isEmpty, let only = entries.matching(query.trimmed, by: .name).onlyTimeBased { return only }

        guard var picker = Picker(access) else { throw Self.noPicker }
        picker.readsFollowed = entries.count == access.session.contents?.entries.count
        let offered = try offered(entries)
        return try asking { try picker.choose(among: offered, query: query, verb: verb) }[0]
    }

    /// Opens the picker, in which Tab marks accounts.
    package func pickSeveral(among entries: [Entry]) throws -> [Entry] {
        guard var picker = Picker(access) else { throw Self.noPicker }
        guard !entries.isEmpty else { throw Self.noAccounts }

        picker.choosesSeveral = true
        return try asking { try picker.choose(among: entries, verb: verb) }
    }

    /// Opens the picker with the accounts that some text mentions first, and returns the code of the one that is
    /// chosen.
    ///
    /// Any wait for a fresh code is inside the picker, so nothing is printed.
    /// What is typed during it belongs after the code.
    package func pickCode(in vault: any UnlockedVault, mentionedIn text: String) throws -> (
        answer: CodeRequest.Answer, typedAhead: String
    ) {
        guard var picker = Picker(access) else { throw Self.noPicker }
        let offered = Mentions(in: text).ordering(try offered(vault.contents.entries))

        var request = CodeRequest(access)
        request.isForPerson = true
        picker.readsFollowed = true
        picker.isReady = { [request] in request.endOfWait(for: $0.generator) == nil }

        var typedAhead = ""
        picker.takeKeyWhileWaiting = { typedAhead = $0.typed(into: typedAhead) ?? typedAhead }

        let entry = try asking { try picker.choose(among: offered, verb: verb) }[0]
        return (try request.answer(for: entry, in: vault), typedAhead)
    }

    /// Offers the accounts that the words match in a menu program.
    package func pick(_ words: [String], among entries: [Entry], in menu: OutsideMenu) throws -> Entry {
        let matches = AccountIndex(try offered(entries)).find(words.joined(separator: " "), by: .picker)
        guard !matches.isEmpty else { throw Failure("no account matches", remedy: "`checkem list` shows them") }

        return try asking {
            let line = try menu.choose(among: matches.map(\.label.shown)) {
                guard access.session.lockIfDue() == nil else { throw Session.lockedMeanwhile }
            }

            // Most menus print whatever was typed if it matches nothing.
            let listed = matches.filter { $0.label.shown == line }
            return try listed.count == 1 ? listed : line.map { [try matches.account([$0])] } ?? []
        }[0]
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
        (try? CodeLedger(for: access))?.byRecentUse(entries) ?? entries
    }

    /// Runs the question, and returns at least one chosen account as it is afterwards: meanwhile it may have been
    /// edited or removed.
    private func asking(_ question: () throws -> [Entry]) throws -> [Entry] {
        access.refreshAgent()
        let removed = access.session.contents?.removed ?? []
        let answer = try access.session.listeningForLock(question)
        guard !answer.isEmpty else { throw QuietExit(status: .failure) }
        guard try access.session.rereadOrLock(), let contents = access.session.contents else {
            throw VaultError.keyChanged
        }

        return try answer.map { chosen in
            let entries = removed.contains(chosen) ? contents.removed : contents.entries
            guard let entry = entries.first(where: { $0.id == chosen.id }) else { throw VaultError.accountGone }
            return entry
        }
    }
}
