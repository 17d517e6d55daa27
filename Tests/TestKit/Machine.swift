import Commands
import Glibc
import Shell
import Support
import Synchronization
import TestSupport
import Testing

final class TestClock: TimeSource {
    private let readings: Mutex<(wall: Duration, uptime: Duration)>

    init(_ now: Moment = 1_800_000_000) { readings = Mutex((now.sinceEpoch, .zero)) }

    var sinceEpoch: Duration { readings.withLock { $0.wall } }
    var uptime: Uptime { Uptime(sinceBoot: readings.withLock { $0.uptime }) }

    func sleep(for duration: Duration) {
        readings.withLock {
            $0.wall += duration
            $0.uptime += duration
        }
    }

    func pass(_ seconds: Int) { sleep(for: .seconds(seconds)) }

    /// Sets the wall clock, as a user or a time service would.
    func set(_ now: Moment) { readings.withLock { $0.wall = now.sinceEpoch } }
}

/// Runs commands in this process, on a clock and a file system that the test controls.
final class Machine {
    let home: Sandbox
    let clock = TestClock()
    var files = FileSystem()
    var passphraseFile: String?

    init(vault: Bool = true, accounts: [String] = []) throws {
        home = try Sandbox()
        passphraseFile = home.path + "/passphrase"
        if vault { try home.createVault(clock: clock) }
        if !accounts.isEmpty { try ok("add", "-", input: accounts.joined(separator: "\n")) }
    }

    func run(_ words: [String], input: String = "") throws -> Sandbox.Outcome {
        let options = passphraseFile.map { ["--passphrase-file", $0] } ?? []
        return try home.capture(input: input) {
            Int(Application.run(options + words, host: host(streams: $0)).rawValue)
        }
    }

    /// Gives `body` a shell to drive line by line.
    func inShell(_ body: (ShellSession) throws -> Void) throws {
        _ = try home.capture(input: "") { streams in
            try body(ShellSession(passphraseFile: passphraseFile, host: host(streams: streams)))
            return 0
        }
    }

    private func host(streams: [Descriptor]) -> Host {
        var host = Host()
        host.environment = home.environment
        host.clock = clock
        host.files = files
        // A helper process would not see the faults that a test injects.
        host.fileProxy = files.calls is POSIXCalls ? FileProxy(executable: Sandbox.binary) : nil
        host.snapshotProxy = FileProxy(executable: Sandbox.binary)
        host.terminal = { nil }
        host.input = streams[0]
        host.output = streams[1]
        host.errors = streams[2]
        host.executable = Sandbox.binary
        return host
    }

    func run(_ words: String..., input: String = "") throws -> Sandbox.Outcome { try run(words, input: input) }

    @discardableResult
    func ok(_ words: String..., input: String = "", sourceLocation: SourceLocation = #_sourceLocation) throws
        -> Sandbox.Outcome
    {
        let outcome = try run(words, input: input)
        try #require(outcome.status == 0, "\(words): \(outcome.errors)", sourceLocation: sourceLocation)
        return outcome
    }

    /// Runs a command as someone who has no passphrase at hand.
    func runLocked(_ words: [String]) throws -> Sandbox.Outcome {
        let passphrase = passphraseFile
        passphraseFile = nil
        defer { passphraseFile = passphrase }
        return try run(words)
    }

    func labels() throws -> [String] { try ok("list", "--json").rows.compactMap { $0["account"].string } }

    func usePassphrase(_ text: String) throws {
        passphraseFile = try home.write("passphrase-" + String(text.stableHash), text + "\n")
    }
}

extension Sandbox.Outcome {
    func column(_ key: String) -> [String] { rows.map { $0[key].string ?? $0[key].text } }

    /// Whether it ended with this status, and said so in these words.
    func failed(_ status: Int, saying words: String) -> Bool { self.status == status && errors.contains(text: words) }
}
