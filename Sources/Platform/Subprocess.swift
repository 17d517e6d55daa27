import CPlatform
import Libc
import Synchronization

/// A child process. Secrets reach one through its standard input, never its arguments.
package struct Subprocess: Sendable {
    package let id: Int32

    private static let abandoned: Mutex<[Int32]> = Mutex([])

    /// Starts a program whose descriptor `i` is `descriptors[i]` (nil for /dev/null), with all others closed.
    ///
    /// A detached child gets its own session and the root folder, so it outlives our terminal and pins no mount.
    package init(
        _ program: String, arguments: [String], environment: [String: String],
        descriptors: [Descriptor?], detached: Bool = false
    ) throws(SystemError) {
        let null = Descriptor(owning: try checked { open("/dev/null", O_RDWR | O_CLOEXEC) })
        let name = program == ThisProcess.executable ? "checkem" : program.fileName
        let words = ([name] + arguments).map { strdup($0) } + [nil]
        let variables = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
        defer { for text in words + variables { free(text) } }

        var child: pid_t = 0
        let numbers = descriptors.map { ($0 ?? null).number }
        let problem = ck_spawn(&child, program, words, variables, numbers, Int32(numbers.count), detached)
        withExtendedLifetime((null, descriptors)) {}

        guard problem == 0 else { throw SystemError(code: problem) }
        id = child
    }

    /// The path of a program on `PATH`.
    package static func find(_ name: String, environment: [String: String]) -> String? {
        (environment["PATH"] ?? "/usr/bin:/bin").split(separator: ":").lazy.map { "\($0)/\(name)" }
            .first { access($0, X_OK) == 0 && FileSystem().status($0)?.kind == .file }
    }

    /// The exit status, or 128 plus the signal. A child that outlasts the deadline is killed.
    package func wait(until deadline: Deadline? = nil) throws(SystemError) -> Int {
        var status: Int32 = 0
        while try checked({ waitpid(id, &status, deadline == nil ? 0 : WNOHANG) }) == 0 {
            guard deadline?.hasPassed != true else {
                kill()
                throw .timedOut
            }
            SystemClock().sleep(for: .milliseconds(1))
        }

        let signal = status & 0x7F
        return Int(signal == 0 ? (status >> 8) & 0xFF : 128 + signal)
    }

    /// Once this is false, the child has been cleared from the process table, and its status is lost.
    var isRunning: Bool { waitpid(id, nil, WNOHANG) == 0 }

    /// Ends the child, and its own children if it was detached.
    package func kill() {
        Glibc.kill(-id, SIGKILL)
        Glibc.kill(id, SIGKILL)
        abandon()
    }

    /// Stops caring about the child. `reapAbandoned` clears it from the process table once it has ended.
    package func abandon() {
        Self.abandoned.withLock { $0.append(id) }
        Self.reapAbandoned()
    }

    package static func reapAbandoned() {
        abandoned.withLock { $0.removeAll { waitpid($0, nil, WNOHANG) != 0 } }
    }

    /// A pipe that already holds a short message, to be a child's standard input.
    package static func input(_ bytes: some Collection<UInt8>) throws(SystemError) -> Descriptor {
        let (reader, writer) = try Descriptor.pipe()
        try checked { fcntl(writer.number, F_SETFL, O_NONBLOCK) }
        try writer.write(bytes, deadline: Deadline(in: .zero))
        return reader
    }

    /// Starts a program, and returns it with the pipe from its standard output.
    package static func reading(
        _ program: String, arguments: [String], environment: [String: String],
        input: Descriptor? = nil, errors: Descriptor? = nil, detached: Bool = false
    ) throws(SystemError) -> (child: Subprocess, output: Descriptor) {
        let (reader, writer) = try Descriptor.pipe()
        let child = try Subprocess(
            program, arguments: arguments, environment: environment, descriptors: [input, writer, errors],
            detached: detached)
        return (child, reader)
    }
}
