import Drawing
import Failures
import Game
import OneTimeCodes
import PromptAgent
import Time
import VaultStore

/// The chores that every opening of the vault does for the agent. None of them can fail a command.
struct AgentUpkeep {
    /// The revision for which the agent's schedule is known to be fresh, or on its way.
    private var tendedRevision: String?
    private var hasWarned: Bool = false

    /// Collects the GETs whose notifications were clicked.
    mutating func recordClaims(_ vault: OpenVault, agent: AgentClient, console: Console, now: Moment) {
        let status = try? agent.status(revision: vault.revision)
        tendedRevision = status?.isFresh == true && status?.build ?? 0 >= agent.build ? vault.revision : nil
        guard let claims = status?.claims, !claims.isEmpty else { return }
        do {
            let finds = try vault.update { $0.collect($0.contents.game.confirmedFinds(for: claims, now: now)) }
            try agent.send(.forgetClaims(claims))
            for find in finds {
                console.note("Collected \(find.code.text): \(find.pattern), from the notification you clicked.")
            }
        } catch {
            warnOnce(error, console)
        }
    }

    mutating func renewIfNeeded(_ vault: OpenVault, agent: AgentClient, console: Console) {
        guard tendedRevision != vault.revision else { return }
        tendedRevision = vault.revision
        do {
            if try agent.ensureRunning(revision: vault.revision)?.isFresh != true {
                try agent.renewInBackground(key: vault.key)
            }
        } catch AgentClient.Problem.notRunning {
            // The user has turned it off.
        } catch {
            warnOnce(error, console)
        }
    }

    private mutating func warnOnce(_ error: any Error, _ console: Console) {
        if !hasWarned { console.warn(Failure(reporting: error)) }
        hasWarned = true
    }
}
