/// The words that a newcomer would guess, by what they mean here.
enum UsualWords {
    private static let guesses: KeyValuePairs<String, [String]> = [
        "list": ["ls", "accounts", "search", "find", "grep"], "remove": ["rm", "delete", "del"],
        "add": ["new", "create", "enrol", "enroll"],
        "show": ["info"], "move": ["mv"], "restore": ["undelete", "undo"], "code": ["get", "otp", "totp", "generate"],
        "copy": ["cp", "clip"],
        "now": ["codes"], "watch": ["top"], "run": ["exec"], "collect": ["catch", "grab"], "next": ["upcoming"],
        "collection": ["album", "cards", "score"], "collection calendar": ["calendar", "streak"],
        "collection --badges": ["badges"],
        "settings": ["patterns", "config", "options", "preferences"], "settings set": ["set"],
        "agent status": ["status"],
        "recovery use": ["recover"], "backups": ["backup"], "lock": ["logout"], "help gets": ["gets"],
        "help": ["man", "commands"],
        "--version": ["version", "-v"],
    ]

    static let meanings: [String: String] = Dictionary(
        guesses.flatMap { meaning, words in words.map { ($0, meaning) } }
    ) { $1 }
}
