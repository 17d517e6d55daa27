import Interchange
import OneTimeCodes
import Platform
import Text
import VaultStore

extension Command {
    static let add: Command = Command(
        name: "add", topic: .accounts, summary: "Add an account from a key, a URI or a QR code",
        details:
            "With nothing, it asks for the key or URI without showing it. `-` reads URIs or an image from standard input. It ends by showing the first code, which the site will ask for.",
        arguments: [Argument("URI|IMAGE|-", .optional, suggesting: .file)],
        options: [
            Option("issuer", "ISSUER", "The site's name"), Option("name", "NAME", "Your name at the site"),
            Option("digits", "N", "The length of a code, 4 to 10; 6"),
            Option("period", "SECONDS", "How long a code lasts; 30"),
            Option(
                "algorithm", "NAME", suggesting: .words(Algorithm.allCases.map(\.rawValue)),
                "SHA1, SHA256 or SHA512; SHA1"),
        ],
        examples: ["add", "add screenshot.png", "add --clipboard", "add --issuer Fern --name ada --digits 8"]
    ) { call in
        var harvest = try Harvest(amend: call.amendments())
        let vault = try call.session.unlocked()
        try call.gather(into: &harvest)
        let additions = try vault.update { try $0.add(harvest.accounts) }
        for warning in harvest.warnings { call.console.warn(warning) }
        for addition in additions { call.console.note(addition.summary) }
        let labels = Set(additions.map(\.account.label.text))
        let entries = vault.contents.entries.filter { labels.contains($0.label.text) }
        if call.wantsJSON {
            call.list(entries.map(\.account))
        } else {
            let board = CodeBoard(contents: vault.contents, time: call.clock.now, look: call.look)
            call.console.print(lines: try board.lines(for: entries.filter { $0.generator.period != nil }))
        }
        for skipped in harvest.skipped { call.console.report(skipped.reason.located(in: skipped.entry)) }
        guard harvest.skipped.isEmpty else { throw QuietExit(status: .failure) }
    }
}

extension Addition {
    var summary: String {
        switch outcome {
        case .added: "Added \(account.label.shown)."
        case .addedUnderNewLabel: "Added \(account.label.shown), as another account has its label."
        case .restored: "Restored \(account.label.shown), which had been removed."
        case .alreadyPresent: "\(account.label.shown) is already present, so this duplicate was skipped."
        }
    }
}

extension Call {
    /// The options win over what a URI says.
    fileprivate func amendments() throws -> (inout AccountDraft) -> Void {
        let (digits, period) = (try number("digits", in: 4...10), try number("period", in: 1...86_400))
        let algorithm = try value("algorithm").map { name throws(Failure) in
            do throws(AccountError) { return try Algorithm(named: name) } catch {
                throw .usage(error.report.problem, remedy: "give SHA1, SHA256 or SHA512")
            }
        }
        return { draft in
            (draft.issuer, draft.name) = (value("issuer") ?? draft.issuer, value("name") ?? draft.name)
            (draft.digits, draft.period) = (
                digits.map(String.init) ?? draft.digits, period.map(String.init) ?? draft.period
            )
            draft.algorithm = algorithm?.rawValue ?? draft.algorithm
        }
    }

    fileprivate func gather(into harvest: inout Harvest) throws {
        try harvest.takeURIs(in: String(fileContents: host.input.readAll(limit: 32 << 20)))
    }
}
