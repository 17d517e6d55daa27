import Drawing
import Failures
import Time

/// One run of a command: what was typed, when, and the session it runs in.
struct Call {
    /// Where a command was typed.
    enum Origin { case commandLine, shell }

    let invocation: Invocation
    let host: Host
    let console: Console
    let session: Session
    let origin: Origin
    let passphraseFile: String?
    /// The moment that Enter was pressed, before any wait for a passphrase.
    let enteredAt: Moment

    func perform() throws {
        if invocation.has("version") { return console.print("checkem \(Application.version)") }
        guard let command = invocation.command, !invocation.has("help") else {
            return Help(console: console).show(invocation.command)
        }
        try invocation.validate()

        defer { tendAgent() }
        try command.run(self)
        try console.flush()
    }

    var clock: any TimeSource { host.clock }
    var display: Display { console.display }
    var arguments: [String] { invocation.arguments }
    var wantsJSON: Bool { has("json") }

    func has(_ option: String) -> Bool { invocation.has(option) }

    func value(_ option: String) -> String? { invocation.options[option]?.last }

    func time(_ option: String) throws -> Moment? { try value(option).map(TimeText.parse) }

    func duration(_ option: String) throws -> Duration? { try value(option).map(DurationText.parse) }

    func number(_ option: String, in range: ClosedRange<Int>) throws -> Int? {
        try value(option).map { try Self.number($0, called: "--" + option, in: range) }
    }

    static func number(_ text: String, called name: String, in range: ClosedRange<Int>) throws(Failure) -> Int {
        guard let number = Int(text), range.contains(number) else {
            let upper = range.upperBound == .max ? "up" : "to \(range.upperBound)"
            throw .usage(
                "\(name) cannot be \(text.echoed)", remedy: "give a whole number from \(range.lowerBound) \(upper)")
        }
        return number
    }

    func refuseTogether(_ options: String...) throws(Failure) {
        let given = options.filter(has)
        guard given.count > 1 else { return }
        throw .usage("--\(given[0]) and --\(given[1]) do not go together", remedy: "choose one")
    }
}
