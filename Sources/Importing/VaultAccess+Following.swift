import Basics
import Drawing
import OneTimeCodes
import VaultAccess
import VaultStore

extension VaultAccess {
    /// Imports what is new in the followed backups, and says so. It never fails. Returns whether an account changed.
    @discardableResult
    package func importFollowedBackups() -> Bool { report(readFollowed()) }

    /// Reads the followed backups without reporting on them. A caller that has something on the screen passes false.
    package func readFollowed(showingProgress: Bool = true) -> [Follower.Outcome] {
        guard let vault = session.vault as? OpenVault, !vault.file.isReadOnly else { return [] }

        var follower = Follower(self, vault: vault)
        follower.showsProgress = showingProgress
        return follower.readAll(isPatient: false)
    }

    /// Reports what `readFollowed` found, and returns whether an account changed.
    @discardableResult
    package func report(_ outcomes: [Follower.Outcome]) -> Bool {
        for outcome in outcomes {
            console.report(changesIn: outcome, atMost: Console.mostListedForPerson)
            if outcome.hasNewSkips { console.reportLeftovers(of: outcome.entries) }
            if let trouble = outcome.trouble { session.upkeep.warnOnce(trouble, console: console) }
        }
        return outcomes.contains { $0.report?.changes.isEmpty == false }
    }

    /// Looks among the accounts. If that fails, it imports what is new in the followed backups and looks again.
    package func lookUp<Value>(among entries: [Entry], _ find: ([Entry]) throws -> Value) throws -> Value {
        do { return try find(entries) } catch {
            guard importFollowedBackups(), let contents = session.contents else { throw error }
            return try find(contents.entries)
        }
    }
}
