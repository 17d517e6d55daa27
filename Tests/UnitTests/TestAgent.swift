import Game
import Support
import Testing

@testable import Agent
@testable import TestKit
@testable import Vault

/// An agent's state that has a vault's schedule, with a list in place of the folder of catches.
final class TestAgent {
    private final class Disk {
        var catches: [Catch] = []
        var isFull = false
    }

    var state: AgentState
    private let disk = Disk()
    private let clock: TestClock

    convenience init(_ vault: MemoryVault, clock: TestClock) throws {
        let schedule = try Schedule(planning: vault.contents, revision: "r", now: clock.now)
        try self.init(schedule, names: Names(vault.contents), clock: clock)
    }

    init(_ schedule: Schedule, names: Names, clock: TestClock) throws {
        self.clock = clock
        state = AgentState(clock: clock, build: 1, busAddress: nil) { [disk] caught throws(Failure) in
            guard !disk.isFull else { throw Failure("the disk is full") }
            disk.catches.append(caught)
        }
        try send(.renew(schedule, names))
    }

    var stored: [Catch] { disk.catches }

    var isDiskFull: Bool {
        get { disk.isFull }
        set { disk.isFull = newValue }
    }

    /// Sends the request as bytes, as the socket would.
    @discardableResult
    func send(_ request: Request) throws -> JSON { state.answer(try #require(Request(bytes: request.json.bytes))) }

    func unlock() throws { try send(.unlock(VaultKey.cheap(), for: nil)) }

    func status(revision: String = "r") throws -> AgentStatus {
        try #require(AgentStatus(json: send(.status(revision: revision, bus: nil))))
    }

    func catchGets(at time: Moment) throws -> Reply {
        clock.set(time)
        return try #require(Reply(json: send(.catchGets)))
    }

    func notices(at time: Moment, isScreenLocked: Bool = false) -> [Notice<NoticeSubject>] {
        clock.set(time)
        return state.notices(at: time, isScreenLocked: isScreenLocked)
    }

    /// The stored catches, as they would go into that vault's album.
    func finds(in vault: MemoryVault) -> [Find] {
        let contents = vault.contents
        return stored.flatMap {
            $0.finds(among: contents.entries, orElse: contents.removed, catalogue: contents.catalogue)
        }
    }
}
