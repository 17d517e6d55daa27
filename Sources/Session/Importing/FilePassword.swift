import Formats

/// The password of one app's backups. It is asked for once at most, however many of them are tried.
final class FilePassword {
    /// The password that opened the last file.
    private(set) var accepted: SecretBytes?
    private var known: SecretBytes?
    private var source: Passphrases?

    /// Starts with any known password, and asks `source` if that fails. With no `source`, nobody is asked.
    init(known: SecretBytes? = nil, else source: Passphrases?) {
        self.known = source?.file == nil ? known : nil
        self.source = source
    }

    func attempt(asking question: String, _ open: (SecretBytes) throws -> Void) throws {
        if let known {
            do {
                try open(known)
                return accepted = known
            } catch  where source != nil && Failure(reporting: error).status == .passphrase {}
        }
        guard let asked = source else { throw ImportError.wrongPassword }

        source = nil
        try asked.attempt(asking: question) { password in
            known = password
            try open(password)
            accepted = password
        }
    }
}
