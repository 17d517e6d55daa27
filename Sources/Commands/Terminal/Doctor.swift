import Session
import Terminal
import Vault

/// Shows what a `Checkup` finds.
struct Doctor: Command {
    static let about: About = About(
        "doctor", topic: .terminal, summary: "Check the clock, the vault, sync, the agent, your hook and the desktop",
        details: """
            It needs no passphrase, but if the vault is unlocked, it tests sync by syncing, and reads what is followed. The status is 1 if something \
            could cost you a code or an account. --ntp is the only time that checkem uses the network.
            """,
        examples: ["doctor", "doctor --ntp pool.ntp.org"])

    @Option(.text("ntp", "SERVER", "Compare the clock with a time server, as HOST or HOST:PORT"))
    private var server: String?

    func run(_ call: Call) throws {
        let place = try call.session.place
        let vault = place.file.isReadOnly ? nil : try? call.session.open([.noQuestions, .noSync]).stored
        let checkup = Checkup(host: call.host, place: place, openVault: vault)
        let ofVault = [checkup.clock, server.map(checkup.offset), checkup.vault, checkup.permissions].compactMap { $0 }
        let ofDesktop = [checkup.clipboard, checkup.notifications]
        let ofCopies = checkup.checkCopies() + checkup.backups
        let ofFollowed = vault.map { followed(in: $0, call: call) } ?? []
        let findings = ofVault + ofCopies + ofFollowed + [checkup.agentState] + checkup.hooks + ofDesktop

        for finding in findings {
            if call.wantsJSON { call.console.print(json: finding.json) } else { show(finding, on: call.console) }
        }
        if findings.contains(where: { $0.level == .warning }) { throw QuietExit(status: .failure) }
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
