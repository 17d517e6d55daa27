extension ExportFormat {
    /// One HTML page to print. It loads nothing and runs nothing.
    static let paper: ExportFormat = ExportFormat(
        name: "paper", keepsNotesAndGroups: true, isPage: true, objection: { _ in nil }
    ) { accounts, _ in
        let page = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Two-factor keys</title>
            <style>
            body { font: 10.5pt/1.4 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: auto; }
            section { display: flex; gap: 5mm; padding: 3mm 0; border-top: 1px solid #888; break-inside: avoid; }
            section > div { min-width: 0; overflow-wrap: anywhere; }
            svg { flex: none; }
            h2 { font-size: 13pt; margin: 3mm 0 1mm; }
            p, pre { margin: 1.5mm 0; white-space: pre-wrap; }
            code { font-size: 12pt; overflow-wrap: normal; }
            </style>
            </head>
            <body>
            <h1>Two-factor keys</h1>
            <p>Whoever has this page can make the codes of \(accounts.count.counting("account")). To bring one back, scan its QR code with any authenticator, or type its key.</p>
            \(accounts.map(section).joined(separator: "\n"))
            </body>
            </html>

            """
        return Array(page.utf8)
    }

    private static func section(for account: Account) -> String {
        let generator = account.generator
        let key = Array(BinaryText.base32.text(generator.secret))
        let groups = stride(from: 0, to: key.count, by: 4).map { String(key[$0...].prefix(4)) }
        let facts = [
            generator.type.uppercased(), generator.algorithm.rawValue, "\(generator.digits) digits",
            generator.period.map { "every \($0.seconds) s" }, generator.counter.map { "counter \($0)" },
            generator.offset == .zero
                ? nil : "clock offset \(DurationText.signed(generator.offset)), which the QR code lacks",
            account.alias.map { "alias " + $0 }, account.groups.joined(separator: ", ").nonEmpty.map { "in " + $0 },
        ]
        let note = account.note.components(separatedBy: "\n").map(escaped).joined(separator: "\n")

        return """
            <section>\(picture(of: account))<div>
            <h2>\(escaped(account.label.text))</h2>
            <p><code>\(groups.joined(separator: " "))</code></p>
            <p>\(escaped(facts.compactMap { $0 }.joined(separator: " · ")))</p>
            \(note.isEmpty ? "" : "<pre>\(note)</pre>")
            </div></section>
            """
    }

    /// The account's QR code, or nothing if a URI would not give the account back.
    private static func picture(of account: Account) -> String {
        // A logo in the URI would make the code too fine to scan.
        var bare = account
        bare.otherParameters = [:]
        guard bare.objectionToURI == nil, let code = try? QRCode(bare.uri) else { return "" }

        var path = ""
        for row in 0..<code.side {
            for run in (0..<code.side).split(whereSeparator: { !code.isDark(column: $0, row: row) }) {
                path += "M\(run.first ?? 0) \(row)h\(run.count)v1h-\(run.count)z"
            }
        }
        let size = "\(max(40, code.side * 3 / 4))mm"
        return
            #"<svg width="\#(size)" height="\#(size)" viewBox="0 0 \#(code.side) \#(code.side)" shape-rendering="crispEdges"><path d="\#(path)"/></svg>"#
    }

    private static func escaped(_ text: String) -> String {
        [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")].reduce(
            text.withoutFinal("\r").replacingOccurrences(of: "\t", with: "    ").sanitized
        ) {
            $0.replacingOccurrences(of: $1.0, with: $1.1)
        }
    }
}
