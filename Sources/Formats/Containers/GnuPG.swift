/// Decrypts through the user's own gpg, with its keys, its agent and its pinentry.
struct GnuPG {
    /// The error for a gpg key that is there but could not be used, so that every other message for it would fail too.
    struct LockedKey: Reportable {
        let reason: String

        var report: Failure {
            Failure(
                "gpg could not use your key: \(reason)",
                remedy: "check that `gpg -d` opens it, or give the key's passphrase with --file-passphrase-file",
                status: .passphrase)
        }
    }

    /// Why a gpg key could not be used, by libgpg-error's numbers, which do not change with the language.
    private static let lockedKeyReasons: [Int: String] = [
        11: "wrong passphrase", 31: "wrong passphrase", 87: "wrong PIN", 177: "no passphrase was given",
        99: "the question was cancelled", 198: "the question was cancelled", 62: "the question timed out",
        77: "gpg-agent does not run", 85: "there is no pinentry", 86: "pinentry failed", 112: "its card is not there",
    ]
    /// The first error number that stands for an `errno`. pinentry gives one when it has no terminal or display.
    private static let firstSystemError: Int = 32_768

    private let program: Program

    init(aids: ImportContext, options: [String] = []) throws(Failure) {
        program = try Program("gpg", options, environment: aids.environment, neededTo: "decrypt it", package: "gnupg")
    }

    /// Decrypts a message. With no password, gpg asks for what it needs in its own way.
    func decrypt(_ message: [UInt8], password: SecretBytes?) throws -> [UInt8] {
        let passwordOptions = ["--pinentry-mode", "loopback", "--passphrase-fd", "3", "--no-symkey-cache"]
        let options = ["--batch", "--status-fd", "2", "--skip-verify", "--output", "-"]

        var gpg = program
        gpg.arguments += options + (password == nil ? [] : passwordOptions) + ["--decrypt"]
        gpg.input = .bytes(SecretBytes(message))
        gpg.secondInput = password
        gpg.errors = .kept

        var plaintext: [UInt8] = []
        let ending = try gpg.run { piece in
            plaintext += piece
            guard plaintext.count <= Source.sizeLimit else { throw ImportError.tooLargeInside }
        }

        let events = ending.messages.compactMap { $0.after(prefix: "[GNUPG:] ") }
        guard ending.status == 0, events.contains("DECRYPTION_OKAY") else {
            throw Self.failure(events: events, messages: ending.messages)
        }
        return plaintext
    }

    private static func failure(events: [String], messages: [String]) -> any Error {
        let saw = { (name: String) in events.contains { $0.hasPrefix(name) } }
        let keyErrors = events.compactMap { $0.after(prefix: "ERROR pkdecrypt_failed ").flatMap { Int($0) } }

        for code in keyErrors.map({ $0 & 0xFFFF }) {
            if let reason = lockedKeyReasons[code] { return LockedKey(reason: reason) }
            if code >= firstSystemError { return LockedKey(reason: "pinentry has nowhere to ask") }
        }
        if saw("NEED_PASSPHRASE_SYM") { return ImportError.wrongPasswordOrDamaged }
        // With `quiet` among the user's options, gpg does not say why.
        if saw("PINENTRY_LAUNCHED"), !saw("DECRYPTION_KEY") { return LockedKey(reason: "it was not unlocked") }
        if saw("NO_SECKEY"), !saw("DECRYPTION_KEY") {
            return Failure("gpg has no secret key for it", remedy: "import that key into gpg, then import this again")
        }

        let words = messages.last { $0.hasPrefix("gpg: ") }.map { " (\($0.sanitized))" } ?? ""
        return Failure("it would not decrypt, so it may be damaged or cut short\(words)", remedy: "try `gpg -d` on it")
    }
}
