import Support
import TestSupport

/// A vault of sixty accounts whose codes last all day, and shells on it. No code is a GET unless a test asks for it.
struct Desk {
    static let named = [
        "GitHub:ada", "GitHub:work", "Cloudflare:ada", "Amazon Web Services:prod", "Amazon Web Services:staging",
        "東京メトロ:ada", "Clearbit:ada",
    ]

    let home: Sandbox

    init(agent: Bool = false, editrc: String = "") throws {
        let labels = Self.named + (1...52).map { "Site\($0):bo" }
        let uris = labels.map { uri($0, key: BinaryText.base32.text(("key of " + $0).utf8), "&period=86400") }

        home = try Sandbox(agent: agent)
        try home.createVault()
        try home.turnOffGets()
        try home.checkem("add", "-", input: (uris + [uri("Token:cy", type: "hotp")]).joined(separator: "\n"))
        try home.write(".editrc", editrc)
    }

    /// An unlocked shell on an empty screen, started from bash with `variables` in front.
    func shell(_ variables: String = "", columns: Int = 80, rows: Int = 24) throws -> Pane {
        let pane = try Pane.bash(in: home, columns: columns, rows: rows)
        try pane.enter("\(variables) checkem --passphrase-file passphrase", expecting: "checkem>")
        try pane.type("", "C-l")
        return pane
    }

    func code(of label: String) throws -> String { try home.checkem("code", label).output.trimmed }

    func waitForCopy(of label: String, in pane: Pane) throws {
        let code = try code(of: label)
        try eventually("the code of \(label) was copied:\n\(pane.screen)") { try pane.tmux("show-buffer") == code }
    }
}
