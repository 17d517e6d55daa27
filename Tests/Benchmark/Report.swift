import Glibc
import Support
import TestSupport

/// Prints figures as they are measured, and keeps count of the bars that were missed.
final class Report {
    private var missedCount: Int = 0

    func heading(_ title: String) { say("\n" + title) }

    func figure(
        _ name: String, _ value: Double, _ unit: String, atMost most: Double? = nil, atLeast least: Double? = nil,
        goal: Double? = nil
    ) {
        var verdicts: [String] = []
        if let bar = most ?? least {
            let isMet = most == nil ? value >= bar : value <= bar
            verdicts.append("bar \(Self.text(bar)): \(isMet ? "met" : "MISSED")")
            if !isMet { missedCount += 1 }
        }
        if let goal {
            let isMet = most == nil ? value >= goal : value <= goal
            verdicts.append("goal \(Self.text(goal)): \(isMet ? "met" : "not met")")
        }
        let columns = [(name, 58), (Self.text(value) + " " + unit, 20)].map {
            $0 + String(repeating: " ", count: max(1, $1 - $0.count))
        }
        say("  " + (columns.joined() + verdicts.joined(separator: ", ")).trimmed)
    }

    func finish() -> ExitStatus {
        say(missedCount == 0 ? "\nEvery bar was met." : "\n\(missedCount.counting("bar")) missed.")
        return missedCount == 0 ? .success : .failure
    }

    private func say(_ line: String) { try? Descriptor.standardOutput.write(line + "\n") }

    private static func text(_ value: Double) -> String {
        let scale = value >= 10 ? 10.0 : value >= 1 ? 100 : 1000
        return String((value * scale).rounded() / scale)
    }
}

func seconds(_ work: () throws -> Void) rethrows -> Double {
    var start = timespec()
    var end = timespec()
    clock_gettime(CLOCK_MONOTONIC, &start)
    try work()
    clock_gettime(CLOCK_MONOTONIC, &end)
    return Double(end.tv_sec - start.tv_sec) + Double(end.tv_nsec - start.tv_nsec) / 1e9
}

/// The median of each measurement. They take turns, so that a busy moment on the machine falls on all alike.
func medians(rounds: Int, _ measurements: [() throws -> Double]) throws -> [Double] {
    let samples = try (0..<rounds).map { _ in try measurements.map { try $0() } }
    return measurements.indices.map { index in samples.map { $0[index] }.sorted()[rounds / 2] }
}

extension Sandbox {
    /// Another build of checkem, to be timed beside this one.
    static let baseline: String? = ThisProcess.environment["BASELINE"]?.nonEmpty.map(FileSystem().resolved)
    /// A vault of random accounts that the agent holds unlocked, so that no timing includes key derivation.
    static func unlocked(accounts: Int, binary: String = Sandbox.binary) throws -> Sandbox {
        let sandbox = try Sandbox(agent: true, fakesClock: false, binary: binary)
        var random = SeededRandom(seed: accounts)
        try sandbox.checkem("init", "--kdf-memory", "19")
        if accounts > 0 { try sandbox.checkem("add", "-", input: random.uris(accounts)) }
        try sandbox.checkem("unlock", "--for", "1h")
        _ = try sandbox.settledAgent()
        return sandbox
    }

    /// Times a whole process, from its start to its exit, with its output thrown away.
    func timing(_ command: String, input: String = "") -> () throws -> Double {
        let words = command.components(separatedBy: " ")
        let program = Program(words[0], environment: environment)?.path ?? words[0]
        return {
            let source = try Subprocess.input(input.utf8)
            return try seconds {
                let status = try Subprocess(
                    program, arguments: Array(words.dropFirst()), environment: self.environment,
                    descriptors: [source, nil, nil]
                ).wait()
                guard status == 0 else { throw Failure("`\(command)` exited with \(status)") }
            }
        }
    }

    /// The time of the smallest program that gives a code. Bars are multiples of it, so that they hold on any machine.
    func oathtoolMilliseconds() throws -> Double {
        1000 * (try medians(rounds: 101, [timing("oathtool --totp 3132333435363738393031323334353637383930")])[0])
    }

    func number(from script: String) throws -> Double {
        let outcome = try shell(script)
        guard let number = Double(outcome.output.trimmed) else {
            throw Failure("no figure came from `\(script)`: \(outcome.errors)")
        }
        return number
    }
}
