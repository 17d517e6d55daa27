extension ImportFormat {
    /// `~/.google_authenticator`: a key, options that start with a quote and a space, and then scratch codes.
    package static let pamFile: ImportFormat = ImportFormat(
        name: "a .google_authenticator file", role: .store,
        recognises: { source in
            source.opening.components(separatedBy: "\n").contains {
                $0.hasPrefix("\" totp_auth") || $0.hasPrefix("\" hotp_counter")
            }
        }
    ) { source, imported in
        var lines: [String] = []
        source.text.forEachLine { line, _ in lines += line.trimmed.nonEmpty.map { [$0] } ?? [] }
        let options = lines.compactMap { $0.after(prefix: "\" ") }.map { $0.cut(at: " ") ?? ($0, "") }
        let plain = lines.filter { !$0.hasPrefix("\" ") }

        try imported.take(at: nil) {
            // The key is the line before the options.
            var draft = try AccountDraft(
                field: lines.prefix { !$0.hasPrefix("\" ") }.last ?? "", title: "google_authenticator")
            for (name, value) in options { try apply(option: name.uppercased(), value, to: &draft) }
            if options.contains(where: { $0.before.uppercased() == "TOTP_AUTH" }) { draft.type = "totp" }
            draft.note = RecoveryCodes(in: "").adding(plain.filter { $0.count == 8 && $0.isDigits })
            return draft
        }
    }

    private static func apply(option: String, _ value: String, to draft: inout AccountDraft) throws(AccountError) {
        switch option {
        case "STEP_SIZE": draft.period = value
        case "HOTP_COUNTER":
            draft.type = "hotp"
            draft.counter = value
        case "TOTP_AUTH", "RATE_LIMIT", "WINDOW_SIZE", "DISALLOW_REUSE", "RESETTING_TIME_SKEW": break
        case "TIME_SKEW" where value == "0": break
        default: if !option.hasPrefix("LAST") { throw .unsupportedParameter(option) }
        }
    }
}
