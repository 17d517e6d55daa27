import Session
import Terminal
import Vault

/// Shows what a `Checkup` finds.
struct Doctor: Command {
    static let about: About = About(
        "doctor", topic: .terminal, summary: "Check your set-up, or find why a site refused a code",
        details: """
            With an account, it says why a site may have refused its code. Given a code that works, it looks for the \
            offset or parameters that give it, and prints the `edit` line.

            Alone, it checks the clock, the vault, sync, the agent, your hook and the desktop. That needs no passphrase, but if the vault is unlocked, it tests sync by syncing, and reads what is followed. The status is 1 if something \
            could cost you a code or an account. --ntp is the only time that checkem uses the network.
            """,
        examples: ["doctor", "doctor github --code 123456", "doctor --ntp pool.ntp.org"])

    @Argument("ACCOUNT", suggesting: .account) private var words: [String]
    @Option(.text("ntp", "SERVER", "Compare the clock with a time server, as HOST or HOST:PORT"))
    private var server: String?

    @Option(.text("code", "CODE", "A code that the site accepts, as from your phone, to compare the account with"))
    private var code: String?

    func run(_ call: Call) throws {
        guard !words.isEmpty || code == nil else {
            throw Failure.usage("--code needs an account", remedy: "write `checkem doctor ACCOUNT --code CODE`")
        }
        let findings = try words.isEmpty ? checkAll(call) : checkAccount(call)
        for finding in findings {
            if call.wantsJSON { call.console.print(json: finding.json) } else { show(finding, on: call.console) }
        }
        if findings.contains(where: { $0.level == .warning }) { throw QuietExit(status: .failure) }
    }

    private func checkAll(_ call: Call) throws -> [Finding] {
        let place = try call.session.place
        let vault = place.file.isReadOnly ? nil : try? call.session.open([.noQuestions, .noSync]).stored
        let checkup = Checkup(host: call.host, place: place, openVault: vault)

        let ofVault = [checkup.clock, server.map(checkup.offset), checkup.vault, checkup.permissions].compactMap { $0 }
        let ofDesktop = [checkup.clipboard, checkup.notifications]
        let ofCopies = checkup.checkCopies() + checkup.backups
        let ofAccounts = vault.map { followed(in: $0, call: call) + recoveryCodes(in: $0.contents) } ?? []
        return ofVault + ofCopies + ofAccounts + [checkup.agentState] + checkup.hooks + ofDesktop
    }

    private func checkAccount(_ call: Call) throws -> [Finding] {
        let code = self.code?.filter { !$0.isWhitespace && $0 != "-" }.uppercased()
        if let code, !Generator.digitsRange.contains(code.count) || !code.utf8.allSatisfy({ $0.isDigit || $0.isLetter })
        {
            throw Failure.usage("that is not a code", remedy: "give its 4 to 10 digits")
        }

        let vault = try call.session.open()
        let entry = try call.session.find(words, to: "check")
        let checkup = Checkup(host: call.host, place: try call.session.place, openVault: nil)
        let account = AccountCheckup(
            entry: entry, contents: vault.contents, ledger: try? CodeLedger(for: call.session), now: call.enteredAt)
        if code == nil { call.console.tip("If another app's code works there, --code finds what differs.") }
        return [checkup.clock, server.map(checkup.offset)].compactMap { $0 } + account.findings
            + [code.map(account.finding)].compactMap { $0 }
    }

    private func recoveryCodes(in contents: Contents) -> [Finding] {
        let count = contents.entries.count { RecoveryCodes(in: $0.account.note).unused.isEmpty }
        guard count > 0 else { return [] }
        let problem =
            "\(count.grouped) of \(contents.entries.count.counting("account")) \(count == 1 ? "has" : "have") no recovery codes here"
        return [Finding("codes", .note, Failure(problem, remedy: "`checkem note ACCOUNT --add-codes` keeps a site's"))]
    }

    /// A finding for each followed path, which is read as in a dry run of `import`.
    private func followed(in vault: OpenVault, call: Call) -> [Finding] {
        var follower = Follower(call.session, vault: vault)
        follower.isDryRun = true

        return zip(vault.contents.followed, follower.readAll(isPatient: true)).map { followed, outcome in
            if let trouble = outcome.trouble { return Finding("follow", .warning, trouble) }
            let state =
                outcome.report == nil
                ? followed.lastReading(now: call.host.clock.now) : "it has a new backup, which can be read"
            return Finding("follow", ok: "\(followed.path.sanitized): \(state)")
        }
    }

    private func show(_ finding: Finding, on console: Console) {
        let indent = 10
        let level = Styled(" " + finding.level.rawValue, finding.level.style)

        for (index, line) in console.display.wrap("\(finding.subject): \(finding.detail)", indent: indent).enumerated()
        {
            let lead = index == 0 ? level : ""
            console.print(lead + .spaces(indent - lead.width) + Styled(line))
        }
        if let remedy = finding.remedy { console.print(prose: remedy, indent: indent, .dim) }
    }
}

extension Finding {
    fileprivate var json: [(String, JSON)] {
        [
            ("check", .string(subject)), ("status", .string(level.rawValue)), ("detail", .string(detail)),
            ("remedy", JSON(remedy)),
        ]
    }
}

extension Finding.Level {
    fileprivate var style: Style {
        switch self {
        case .ok: .good
        case .note: .caution
        case .warning: .bad
        }
    }
}
