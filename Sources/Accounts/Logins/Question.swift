/// A question that ssh or another program asks, and the one rule for who may answer it.
///
/// A server writes most of its own questions. So the text only ever says whether a code is wanted, and never whose.
package struct Question: Equatable, Sendable {
    /// What a question asks for.
    package enum Kind: Equatable, Sendable {
        case code, passwordThenCode, codeThenPassword
        /// A password, a key's passphrase, or anything else that checkem does not know.
        case other
    }

    /// Who answers a question.
    package enum Answerer: Equatable, Sendable {
        /// This account, with no key pressed.
        case account(Entry)
        /// The account that the user picks.
        case picker
        /// The user, as they would without checkem.
        case person
    }

    private static let codeWordings: [String] = [
        "verification code", "one time password", "one time passcode", "one time code", "authenticator code",
        "authentication code", "mfa code", "mfa token", "2fa code", "2fa token", "two factor code", "token code",
        "second factor", "otp", "totp", "hotp",
    ]
    private static let passwordWords: Set<String> = ["password", "passphrase", "pin"]
    /// What joins a password to a code, where one field takes both.
    private static let joiningWords: Set<String> = ["and", "&", "+", "plus", "followed"]
    /// Words which show that a question is about a code, or wants one that no account makes.
    private static let otherSubjects: Set<String> = [
        "secret", "seed", "serial", "recovery", "backup", "scratch", "sms", "email", "mail", "sent", "not", "enable",
        "disable",
    ]

    /// What is asked, without the login in front.
    package let text: String
    /// The login that ssh itself has put in front of a server's question.
    package let login: Login?
    package let kind: Kind

    /// A question that ssh gives to its askpass program. `wording` is the user's own for a request for a code.
    package init(fromSSH whole: String, wording: String? = nil) {
        let parts = whole.after(prefix: "(")?.cut(at: ") ")
        login = parts.flatMap { Login($0.before) }
        text = login == nil ? whole : parts?.after ?? ""
        let lastLine = text.trimmed.components(separatedBy: "\n").last ?? ""
        kind = login == nil ? .other : Self.kind(of: lastLine, wording: wording)
    }

    /// The line that a program has stopped at, or nil if that asks nothing. Whatever it says, it has no login.
    package init?(onScreen line: String, wording: String? = nil) {
        let looksAsked = line.trimmed.last.map(":>?›".contains) == true || line.lowercased().contains(text: "y/n")
        guard looksAsked || Self.has(wording, in: line) else { return nil }
        text = line
        login = nil
        kind = Self.kind(of: line, wording: wording)
    }

    /// `named` is the account that `run` was given, until it has answered once.
    package func answerer(among entries: [Entry], named: Entry?) -> Answerer {
        guard kind != .other else { return .person }
        let linked = login.flatMap { login in entries.first { $0.account.logins.contains(login) } }
        if let entry = linked ?? named { return .account(entry) }
        return entries.isEmpty ? .person : .picker
    }

    /// Whether ssh sends the answer to a server, and so would send an empty one if it got none.
    package var goesToServer: Bool { login != nil || text.trimmed.hasSuffix("password:") }

    /// Whether the answer is shown as it is typed: ssh's question about a host key, or git's for a user name.
    package var isEchoed: Bool {
        login == nil && (text.hasPrefix("Username for ") || ["(yes/no", "'yes'"].contains(where: text.contains(text:)))
    }

    private static func has(_ wording: String?, in line: String) -> Bool {
        wording.map { line.folded.contains(text: $0.trimmed.folded) } ?? false
    }

    private static func kind(of line: String, wording: String?) -> Kind {
        let isOwnWording = has(wording, in: line)
        var phrase = " " + words(of: line).joined(separator: " ") + " "
        for known in codeWordings { phrase = phrase.replacingOccurrences(of: " \(known) ", with: " <code> ") }
        let words = phrase.components(separatedBy: " ")

        let isAboutCode = line.contains("?") || line.lowercased().contains(text: "y/n")
        guard let code = words.firstIndex(of: "<code>"), !isAboutCode, otherSubjects.isDisjoint(with: words) else {
            return isOwnWording ? .code : .other
        }
        guard let password = words.firstIndex(where: passwordWords.contains) else { return .code }
        guard words[min(code, password)...max(code, password)].contains(where: joiningWords.contains) else {
            return isOwnWording ? .code : .other
        }
        return password < code ? .passwordThenCode : .codeThenPassword
    }

    /// The words of a question's first choice, without the names in it: `otp` may be a user, a host or a file.
    private static func words(of line: String) -> [String] {
        let pieces = line.lowercased().split(whereSeparator: \.isWhitespace)
        let unnamed = zip([""] + pieces, pieces).filter { before, piece in
            before != "for" && !piece.contains(where: "@/'`\"".contains) && !piece.dropLast().contains(".")
        }
        let words = unnamed.flatMap { _, piece in
            String(piece).replacingOccurrences(of: "+", with: " + ").split {
                !$0.isLetter && !$0.isNumber && !"&+".contains($0)
            }
        }
        return words.map(String.init).prefix { $0 != "or" }
    }
}
