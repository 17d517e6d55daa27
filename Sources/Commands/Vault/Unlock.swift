import Terminal
import Vault

/// Gives the agent the vault's key for a while.
struct Unlock: Command {
    static let about: About = About(
        "unlock", topic: .vault, summary: "Unlock the vault for every terminal and script",
        details: """
            Gives the agent the key until `checkem lock` or the time-out, which counts suspended time. Until then, any \
            program that runs as you can use the vault, from cron too. Without --for, it never shortens an earlier \
            `unlock`.
            """,
        examples: ["unlock", "unlock --for 8h"])

    @Option(.duration("for", "Stay unlocked this long (default: the idle-lock setting)")) private var asked: Duration?

    func run(_ call: Call) throws {
        guard asked != .zero else { throw Failure.usage("--for cannot be zero", remedy: "give a duration such as 1h") }
        guard try !call.session.file.isReadOnly else { throw VaultError.readOnly }

        let agent = try call.session.agent
        guard agent.mayStart || (try? agent.status()) != nil else {
            throw Failure("unlocking needs the agent, and CHECKEM_AGENT is off", remedy: "unset CHECKEM_AGENT")
        }
        let vault = try call.session.open().stored
        _ = try agent.ensureRunning(revision: vault.revision)

        let usual = vault.contents.settings[.idleLock]
        let duration = try asked ?? agent.longerOfPresentUnlock(and: usual)
        try agent.unlock(with: vault.key, for: duration)
        call.console.note(
            duration.map { "Unlocked for \(DurationText.rough($0))." } ?? "Unlocked until `checkem lock`.")
        call.session.importFollowedBackups()
    }
}
