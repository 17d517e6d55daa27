import Glibc
import Support

/// A throwaway home folder in which the real program can be run.
package final class Sandbox: @unchecked Sendable {
    package struct Outcome: Sendable {
        package let status: Int
        package let output: String
        package let errors: String

        package init(status: Int, output: String, errors: String) {
            self.status = status
            self.output = output
            self.errors = errors
        }

        package var lines: [String] { output.split(separator: "\n").map(String.init) }
        package var rows: [JSON] { lines.map { (try? JSON(parsing: $0.utf8)) ?? .null } }
    }

    package static let passphrase: String = "correct horse été"
    package static let project: String = #filePath.folder.folder.folder
    /// `make` names the release build. Plain `swift test` uses the one built beside the tests.
    package static let binary: String = FileSystem().resolved(
        ThisProcess.environment["CHECKEM_BINARY"] ?? FileSystem().resolved(ThisProcess.executable).folder + "/checkem")

    package let path: String
    package var environment: [String: String]

    /// The agent stays off unless it is asked for. Only the benchmark wants the real clock.
    package init(agent: Bool = false, fakesClock: Bool = true, binary: String = Sandbox.binary) throws {
        signal(SIGPIPE, SIG_IGN)
        path = "/tmp/checkem-test-" + BinaryText.hex.text(randomBytes(6))
        environment = [
            "HOME": path, "XDG_DATA_HOME": path + "/data", "XDG_RUNTIME_DIR": path + "/run", "LANG": "C.UTF-8",
            "TZ": "UTC",
            // Not the machine's own, whose screen may lock during a test.
            "DBUS_SYSTEM_BUS_ADDRESS": "none",
            "PATH": "\(path)/bin:" + (ThisProcess.environment["PATH"] ?? "/usr/bin:/bin"),
        ]
        environment["LD_PRELOAD"] = fakesClock ? try FakeClock.library.get() : nil
        environment["CHECKEM_AGENT"] = agent ? nil : "off"
        for folder in ["/run", "/bin"] { try FileSystem().makeFolders(path + folder) }
        symlink(binary, path + "/bin/checkem")
        try write("passphrase", Self.passphrase + "\n")
    }

    /// Removing the folder also ends the agent.
    deinit {
        _ = try? Subprocess(
            "/bin/sh",
            arguments: [
                "-c",
                #"[ ! -e "$HOME/tmux" ] || tmux -S "$HOME/tmux" kill-server; rm -rf "$HOME" || { sleep 1; rm -rf "$HOME"; }"#,
            ],
            environment: ["HOME": path, "PATH": "/usr/bin:/bin"], descriptors: [nil, nil, nil]
        ).wait()
    }

    package var vault: String { path + "/data/checkem/vault" }
    package var passphraseOption: [String] { ["--passphrase-file", path + "/passphrase"] }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String { try write(name, bytes: Array(text.utf8)) }

    /// `name` is relative to the home folder, unless it is absolute.
    @discardableResult
    package func write(_ name: String, bytes: [UInt8]) throws -> String {
        let target = name.hasPrefix("/") ? name : path + "/" + name
        try FileSystem().makeFolders(target.folder)
        try FileSystem().removeIfPresent(target)
        try POSIXCalls().open(target, for: .creating).write(bytes)
        return target
    }

    package func bytes(_ name: String) throws -> [UInt8] {
        try FileSystem().read(name.hasPrefix("/") ? name : path + "/" + name, limit: .max)
    }

    package func text(_ name: String) -> String { String(utf8: (try? bytes(name)) ?? []) }

    /// Gives `body` standard streams that are files, and returns what was written to them.
    package func capture(input: String, _ body: (_ streams: [Descriptor]) throws -> Int) throws -> Outcome {
        let stem = path + "/streams/" + BinaryText.hex.text(randomBytes(6))
        let source = try POSIXCalls().open(write(stem + ".in", input), for: .reading)
        let sinks = try [".out", ".err"].map { try POSIXCalls().open(stem + $0, for: .creating) }
        defer { for suffix in [".in", ".out", ".err"] { unlink(stem + suffix) } }
        return Outcome(status: try body([source] + sinks), output: text(stem + ".out"), errors: text(stem + ".err"))
    }

    /// Runs a bash script in the home folder, with no terminal.
    @discardableResult
    package func shell(_ script: String, _ arguments: [String] = [], input: String = "") throws -> Outcome {
        try run("/bin/bash", ["--norc", "-c", "cd; " + script, "bash"] + arguments, input: input)
    }

    /// Runs one program in the home folder, with no terminal. It starts much sooner than a script.
    package func run(_ words: [String], input: String = "") throws -> Outcome {
        try run("/usr/bin/env", ["--chdir", path] + words, input: input)
    }

    private func run(_ program: String, _ arguments: [String], input: String) throws -> Outcome {
        try capture(input: input) {
            try Subprocess(program, arguments: arguments, environment: environment, descriptors: $0, detached: true)
                .wait(until: Deadline(in: .seconds(300)))
        }
    }

    /// Runs the real program with the passphrase, and throws unless it succeeds.
    @discardableResult
    package func checkem(_ words: String..., input: String = "") throws -> Outcome {
        let outcome = try run(["checkem"] + passphraseOption + words, input: input)
        guard outcome.status == 0 else {
            throw Failure("checkem \(words) exited with \(outcome.status): \(outcome.errors)")
        }
        return outcome
    }

    /// The running agent's process, once it has a schedule.
    package func settledAgent() throws -> Int {
        var status = JSON.null
        try eventually("the agent has a schedule") {
            status = try shell("checkem agent status --json").rows.first ?? .null
            return status["schedule_until"] != .null
        }
        return status["pid"].integer ?? 0
    }
}

/// Waits for something that another process is doing.
package func eventually(_ description: @autoclosure () -> String, seconds: Int = 30, _ condition: () throws -> Bool)
    throws
{
    let deadline = Deadline(in: .seconds(seconds))
    // A look often starts a process, so a long wait takes fewer of them.
    var pause = Duration.milliseconds(20)
    while try !condition() {
        guard !deadline.hasPassed else { throw Failure("it never happened that \(description())") }
        SystemClock().sleep(for: pause)
        pause = min(pause * 1.3, .milliseconds(150))
    }
}

/// A number from /proc/PID/status, such as `VmRSS`.
package func processFigure(_ name: String, of process: Int) -> Int? {
    let status = String(utf8: (try? FileSystem().read("/proc/\(process)/status", limit: 1 << 16)) ?? [])
    return status.cut(at: "\n\(name):").flatMap { Int($0.after.trimmed.prefix(while: \.isNumber)) }
}
