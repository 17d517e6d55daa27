import Agent
import Support
import Terminal
import Vault

extension AgentClient {
    /// Gives the running agent the key for `duration`, or until `lock` if that is nil.
    package func unlock(with key: VaultKey, for duration: Duration?, warningOn console: Console) throws {
        try send(.unlock(key, for: duration), timeout: .seconds(5))
        guard try status().isUnlocked else {
            throw Failure(
                "the agent did not keep the key, since `checkem lock` could not have reached it",
                remedy: "make the vault's folder or /tmp writable")
        }

        do { try holders.recordAgentFolder(folder) } catch { console.warn(Failure(reporting: error)) }
    }

    /// The longer of the agent's remaining unlock time and `usual`. Nil means no time limit.
    package func longerOfPresentUnlock(and usual: Duration?) throws(Problem) -> Duration? {
        let present = try status(timeout: .seconds(5))
        guard present.isUnlocked else { return usual }
        guard let left = present.timeUntilLock, let usual else { return nil }
        return max(left, usual)
    }
}
