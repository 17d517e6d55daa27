import Accounts
import Support
import Vault

extension AgentClient {
    /// The other end of `renewInBackground`: reads the key, and brings the agent's schedule up to date.
    package func renew(from file: VaultFile, keySource: Descriptor, clock: any TimeSource) throws {
        let message = try keySource.readLine(limit: 1024).flatMap { JSON(message: $0) }
        guard let key = message.flatMap(VaultKey.init(json:)) else {
            throw Failure.usage("no key came on standard input", remedy: "checkem runs this command itself")
        }

        guard folder.isPrivate else { throw Problem.notRunning }

        // Taking turns, and reading the vault only then, means that the last schedule sent is of the newest revision.
        let turn = try folder.files.lock(folder.renewalLock, timeout: .seconds(120))
        defer { withExtendedLifetime(turn) {} }

        let sealed = try file.read()
        guard try !status(revision: sealed.revision).isFresh else { return }

        let contents = try sealed.open(with: key).contents
        let schedule = try Schedule(
            planning: contents, revision: Self.scheduleVersion(for: sealed.revision), now: clock.now)
        try send(.renew(schedule, Names(contents)), timeout: .seconds(5))
    }
}
