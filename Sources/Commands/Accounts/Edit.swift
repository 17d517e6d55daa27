import Session
import Terminal
import Vault

/// Changes anything about an account but its key, name and note, and says what changed from what.
struct Edit: Command {
    static let about: About = About(
        "edit", topic: .accounts, summary: "Correct an account, or give it groups and an alias",
        details: """
            The account keeps its place, note and GETs. A bad value changes nothing. --counter is the only way in which \
            an HOTP counter goes back, and sets it for every account with that key.
            With no account, --group, --ungroup, --issuer and --gets open the picker, where Tab marks several.
            An offset is added to the time, for a site whose clock is wrong. It is marked wherever the code is shown, and \
            such an account has no GETs.

            A login is USER@HOST as ssh prints it before a server's question. The host is the HostKeyAlias, or else \
            the HostName. A login has one account, so linking it takes it from any other.
            """,
        examples: [
            "edit github --group Work --alias gh", "edit bank --digits 8", "edit vpn --offset -2m",
            "edit token --counter 12", "edit example.com --all --group Work", "edit --group Work",
            "edit amazon web --all --issuer AWS", "edit db1 --ssh ada@db1.example.com",
        ])

    @Argument("ACCOUNT", suggesting: .account) private var words: [String]
    @Option(.type("totp, hotp or steam")) private var type: String?
    @Option(.number("digits", "N", in: Generator.digitsRange, "The length of a code, 4 to 10"))
    private var digits: Int?
    @Option(.number("period", "SECONDS", in: Period.secondsRange, "How long a code lasts"))
    private var period: Int?
    @Option(.algorithm("SHA1, SHA256 or SHA512")) private var algorithm: Algorithm?
    @Option(.number("counter", "N", in: Generator.counterRange, "The counter of the next HOTP code"))
    private var counter: Int?
    @Option(.signedDuration("offset", "Add this to the time, from -1d to +1d; 0 ends it"))
    private var offset: Duration?
    @Option(repeating: .group("Put it in this group")) private var joinedGroups: [String]
    @Option(repeating: .text("ungroup", "GROUP", suggesting: .vocabulary(.group), "Take it out of this group"))
    private var leftGroups: [String]
    @Option(.text("alias", "ALIAS", "A word that finds it before any label does; '' ends it"))
    private var alias: String?
    @Option(.text("issuer", "ISSUER", "The part of its label before the colon")) private var issuer: String?
    @Option(
        .choice("gets", "on|off", of: ["on", "off"], remedy: "give on or off", "Whether its codes can be GETs") {
            ["on": true, "off": false][$0.lowercased()]
        })
    private var isInGame: Bool?
    @Option(repeating: .login("ssh", "Answer this SSH login with its code")) private var linkedLogins: [Login]
    @Option(repeating: .login("no-ssh", "Stop answering this login")) private var unlinkedLogins: [Login]
    @Option(.flag("all", "Change the groups, issuer or GETs of every account that matches"))
    private var editsAll: Bool

    func run(_ call: Call) throws {
        let edit = AccountEdit(
            type: type, digits: digits, period: period, algorithm: algorithm, counter: counter, offset: offset,
            alias: alias, issuer: issuer, joinedGroups: joinedGroups, leftGroups: leftGroups, isInGame: isInGame,
            linkedLogins: linkedLogins, unlinkedLogins: unlinkedLogins)
        guard edit != AccountEdit() else {
            throw Failure.usage("`edit` was given nothing to change", remedy: "`checkem help edit` lists its options")
        }

        guard !editsAll || edit.suitsSeveral else {
            throw Failure.usage(
                "--all changes only groups, issuers and GETs", remedy: "make other changes one account at a time")
        }
        let needsNoWords =
            editsAll ? edit == AccountEdit(isInGame: isInGame) : edit.suitsSeveral && call.host.isInteractive
        guard !words.isEmpty || needsNoWords else {
            throw Failure.usage("`edit` needs ACCOUNT", remedy: "write `checkem edit ACCOUNT` and then the options")
        }

        let vault = try call.session.open()
        let ids = try chosen(from: vault, call: call).map(\.id)
        let former = vault.contents.entries.filter { !ids.contains($0.id) }
        let changes = try vault.update { try $0.apply(edit, to: ids) }

        for (old, new) in changes {
            report(from: old, to: new, on: call.console)
            if call.wantsJSON { call.console.print(json: new.json) }
        }
        for entry in former {
            for login in entry.account.logins where linkedLogins.contains(login) {
                call.console.note("\(login.text) is no longer linked to \(entry.label.shown).")
            }
        }
    }

    private func chosen(from vault: any UnlockedVault, call: Call) throws -> [Entry] {
        let entries = vault.contents.entries
        let chooser = AccountChooser(call.session, verb: "edit")
        guard !words.isEmpty else {
            return editsAll ? entries : try chooser.pickSeveral(among: entries.inGroups(leftGroups))
        }
        guard editsAll else { return [try chooser.account(words, in: vault)] }

        let query = words.joined(separator: " ").trimmed
        let matches = try entries.inGroups(leftGroups).matching(query, by: issuer == nil ? .list : .issuer)
        guard !matches.isEmpty, !AccountQuery(query).isEmpty else {
            throw Failure("no account matches \(query.quotedForError)", remedy: "`checkem list` shows them")
        }
        if issuer != nil, call.host.isInteractive { try confirmMerging(of: matches, on: call.host) }
        return matches
    }

    /// Asks before several issuers get one name, since a part of a word can match unrelated ones.
    private func confirmMerging(of entries: [Entry], on host: Host) throws {
        let issuers = Set(entries.map(\.label.issuer.sanitized)).sorted()
        guard issuers.count > 1 else { return }

        let list = issuers.prefix(8).joined(separator: ", ") + (issuers.count > 8 ? " and more" : "")
        guard try host.confirm("That matches \(issuers.count) issuers: \(list). Rename them all?") == true else {
            throw Failure("nothing was changed", remedy: "type more of the issuer")
        }
    }

    private func report(from old: Account, to new: Account, on console: Console) {
        var changes = zip(old.properties, new.properties).filter { $0.value != $1.value }.map { before, after in
            "\(before.name) from \(before.value ?? before.unset) to \(after.value ?? after.unset)"
        }
        if new.label != old.label { changes.insert("label to \(new.label.shown)", at: 0) }
        guard !changes.isEmpty else { return console.note("\(old.label.shown) is already like that.") }

        console.note("Changed \(old.label.shown): \(changes.joined(separator: "; ")).")
        if old.generator.canGet, !new.generator.canGet { console.note("It has no GETs while it stays that way.", .dim) }
    }
}
