/// A user at an SSH host, as ssh names them in front of a server's question.
package struct Login: Hashable, Sendable {
    /// The login as `user@host`. The host is in lower case, as ssh writes it.
    package let text: String
    let host: String

    package init?(_ text: String) {
        let parts = text.components(separatedBy: "@")
        let user = parts.dropLast().joined(separator: "@")
        let host = parts.last?.lowercased() ?? ""
        // One colon is a port or a path, which ssh leaves out. An IPv6 address has more.
        guard !user.isEmpty, !host.isEmpty, text.utf8.count <= 320, text.sanitized == text, text.trimmed == text,
            !text.contains(where: "()/".contains), !host.contains(" "), host.count(where: { $0 == ":" }) != 1
        else { return nil }
        self.text = user + "@" + host
        self.host = host
    }
}
