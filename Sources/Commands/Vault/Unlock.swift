import Platform
import Text

extension Command {
    static let unlock: Command = Command(
        name: "unlock", topic: .vault, summary: "Unlock the vault for every terminal and script",
        details: """
            Gives the agent the key until `checkem lock` or the time-out, which counts suspended time. Until then, any \
            program that runs as you can use the vault.
            """,
        options: [
            Option("for", "DURATION", suggesting: .duration, "Stay unlocked this long (default: the idle-lock setting)")
        ],
        examples: ["unlock", "unlock --for 8h"]
    ) { call in
        let asked = try call.duration("for")
        guard asked != 0 else { throw Failure.usage("--for cannot be zero", remedy: "give a duration such as 1h") }
        let agent = try call.session.agent()
        guard agent.mayStart || (try? agent.status()) != nil else {
            throw Failure("unlocking needs the agent, and CHECKEM_AGENT is off", remedy: "unset CHECKEM_AGENT")
        }
        let vault = try call.session.opened()
        let seconds = asked ?? vault.contents.settings.seconds(.idleLock)
        _ = try agent.ensureRunning(revision: vault.revision)
        try agent.send(.unlock(vault.key, seconds: seconds), timeout: 5000)
        call.console.note(
            seconds.map { "Unlocked for \(DurationText.rough(Double($0)))." } ?? "Unlocked until `checkem lock`.")
    }
}
