import Accounts
import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// Random stories of three machines, a late and lossy folder, wrong clocks and a thief. `make model` runs many more.
struct ModelTests {
    /// MODEL_SEEDS is how many to run, or a list such as `344,540`.
    private static let seeds: [Int] = {
        let given = ThisProcess.environment["MODEL_SEEDS"] ?? "12"
        return Int(given).map { Array(0..<$0) } ?? given.components(separatedBy: ",").compactMap { Int($0) }
    }()

    @Test(arguments: seeds)
    func theInvariantsHoldInAnyOrderOfEvents(seed: Int) throws {
        let world = try World(seed: seed)
        for _ in 0..<40 { try world.takeStep() }

        try world.followRemedies()
        try world.checkEnd()
    }
}

extension World {
    /// The folder now delivers everything, and the user does what each machine advises, until none has more to say.
    fileprivate func followRemedies() throws {
        story.append("remedies")
        for node in nodes { node.format1 = nil }

        var quietRounds = 0
        for _ in 0..<12 where quietRounds < 3 {
            quietRounds += 1

            for node in nodes {
                let problems = try node.sync(observer, giving: honestPassphrases)
                try checkExchange(on: node)
                try check(node)

                for problem in problems { try remedy(problem, on: node) }
                if try restoreLockedBackups(on: node) || !problems.isEmpty { quietRounds = 0 }
                try check(node)
                for other in nodes where other !== node { try carry(from: node, to: other) }
            }
        }
        expect(6, quietRounds == 3, "the remedies do not work")
    }

    private func remedy(_ problem: SyncProblem, on node: Node) throws {
        switch problem {
        case .emptied:
            try node.sync(observer, giving: [], naming: true)
        case .outdated(let name), .unusable(let name), .locked(let name):
            // A machine that is still there gets its turn.
            guard !nodes.contains(where: { $0.ownSyncPath?.fileName == name }) else { return }

            try importAccounts(at: node.folder + "/" + name, on: node)
            unlink(node.folder + "/" + name)
        case .forbidden, .unreachable, .stalled, .holdsVault, .unwritable, .unsent:
            expect(6, false, "\(problem) is left, although every passphrase was given")
        }
    }

    /// Returns whether there were any.
    private func restoreLockedBackups(on node: Node) throws -> Bool {
        let held = try facts(of: node).heldKeyIDs
        let locked = try node.backupPaths.filter { try observer.facts(at: $0).map { !held.contains($0.keyID) } == true }

        for path in locked {
            try importAccounts(at: path, on: node)
            unlink(path)
        }
        return !locked.isEmpty
    }

    private func importAccounts(at path: String, on node: Node) throws {
        guard !path.fileName.hasPrefix("thief"), let contents = try observer.facts(at: path)?.contents else { return }

        // The user takes the secrets that are missing, whatever they were last called.
        let present = try facts(of: node).secrets
        let missing = contents.entries.filter { !present.contains($0.secret) || $0.generator.counter != nil }
        edited.formUnion(missing.map(\.secret))
        node.changedSecrets.formUnion(missing.map(\.secret))
        try node.run(observer) { _ = try $0.update { try $0.add(missing.map(\.account)) } }
    }
}
