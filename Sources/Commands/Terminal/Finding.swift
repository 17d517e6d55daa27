/// What one of the checks of `doctor` found.
struct Finding {
    /// How serious a finding is. Only a warning can cost a code or a secret.
    enum Level: String { case ok, note, warning }

    let subject: String
    let level: Level
    let detail: String
    var remedy: String?
}

extension Finding {
    init(_ subject: String, _ level: Level, _ failure: Failure) {
        self.init(subject: subject, level: level, detail: failure.problem, remedy: failure.remedy)
    }

    init(_ subject: String, ok detail: String) { self.init(subject: subject, level: .ok, detail: detail) }
}
