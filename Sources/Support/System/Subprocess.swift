import CPlatform
import Glibc
import Synchronization

/// A child process. `Program` runs other people's programs through it.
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

    /// Starts one of checkem's own helpers, which goes on by itself.
    @discardableResult
    package static func startHelper(
        _ executable: String, arguments: [String], environment: [String: String], descriptors: [Descriptor?]
    ) throws(SystemError) -> Subprocess {
        let helper = try Subprocess(
            executable, arguments: arguments, environment: environment, descriptors: descriptors, detached: true)
        helper.abandon()
        return helper
    }

    /// Waits for the child, and returns its exit status or 128 plus the signal.
    /// It is killed if it outlasts the deadline.
    package func wait(until deadline: Deadline? = nil) throws(SystemError) -> Int {
        var status: Int32 = 0
        var pause: Duration = .microseconds(50)
        while try checked({ waitpid(id, &status, deadline == nil ? 0 : WNOHANG) }) == 0 {
            guard deadline?.hasPassed != true else {
                kill()
                throw .timedOut
            }
            SystemClock().sleep(for: pause)
            pause = min(pause * 2, .milliseconds(5))
        }

        let signal = status & 0x7F
        return Int(signal == 0 ? (status >> 8) & 0xFF : 128 + signal)
    }

    /// Whether the child is still running. Asking reaps a child that has ended, so its status is lost.
    var isRunning: Bool { waitpid(id, nil, WNOHANG) == 0 }

    /// Ends the child, and its own children if it was detached.
    package func kill() {
        Glibc.kill(-id, SIGKILL)
        Glibc.kill(id, SIGKILL)
        abandon()
    }

    /// Stops caring about the child. `reapAbandoned` clears it from the process table once it has ended.
    private func abandon() {
        Self.abandoned.withLock { $0.append(id) }
        Self.reapAbandoned()
    }

    package static func reapAbandoned() {
        abandoned.withLock { $0.removeAll { waitpid($0, nil, WNOHANG) != 0 } }
    }

    /// A pipe that already holds a short message, to be a child's standard input.
    package static func input(_ bytes: some Collection<UInt8>) throws(SystemError) -> Descriptor {
        let (reader, writer) = try Descriptor.pipe(blockingWrites: false)
        try writer.write(bytes, deadline: Deadline(in: .zero))
        return reader
    }

    /// A fingerprint of the names, sizes and times of change at a path, which is a file or a folder.
    ///
    /// Only another process can be given up on when a mount stalls. This one runs no program, so it costs next to nothing.
    package static func listing(of path: String, within timeLimit: Duration) throws(SystemError) -> String {
        let (reader, child) = try startListing(path)
        defer { child.kill() }
        try reader.wait(until: Deadline(in: timeLimit))
        let bytes = try reader.read(atMost: 8)
        guard !bytes.isEmpty else { throw .inputOutput }
        return BinaryText.hex.text(bytes)
    }

    private static func startListing(_ path: String) throws(SystemError) -> (Descriptor, Subprocess) {
        let (reader, writer) = try Descriptor.pipe()
        return (reader, Subprocess(id: try checked { ck_start_listing(path, writer.number) }))
    }

    private init(id: Int32) { self.id = id }
}
