import Glibc

/// Another program, and how to run it. Secrets reach it through its input, never its arguments.
package struct Program {
    /// Where the program's standard input comes from.
    package enum Input {
        case none
        case bytes(SecretBytes)
        case inherited(Descriptor)
    }

    /// Where the program's standard error goes.
    package enum Errors {
        case discarded
        /// Captured in `Ending.messages`.
        case kept
        case inherited(Descriptor)
    }

    /// How the program ended.
    package struct Ending {
        /// The exit status, or 128 plus the signal.
        package let status: Int
        /// The start of the program's standard error, line by line, if that was kept.
        package let messages: [String]
    }

    /// The error for a program that outlasted its time limit and was killed.
    package struct TimedOut: Reportable {
        package let report: Failure
    }

    private static let pieceSize: Int = 65_536

    package let name: String
    package let path: String
    package var arguments: [String]
    package var environment: [String: String]
    package var input: Input = .none
    /// A short message that the program can read from descriptor 3.
    package var secondInput: SecretBytes?
    package var errors: Errors = .discarded
    package var timeLimit: Duration?
    /// The clock that `timeLimit` is counted on.
    package var clock: any TimeSource = SystemClock()
    /// Whether the program gets its own session and runs in /, so that it outlives our terminal and pins no mount.
    package var isDetached: Bool = false
    /// What the user can do if the program fails or times out.
    package var remedy: String?

    /// Finds the program `name`, which is a path or is looked for on `PATH`. Fails if there is no such program.
    package init?(_ name: String, _ arguments: [String] = [], environment: [String: String]) {
        let folders = (environment["PATH"] ?? "/usr/bin:/bin").split(separator: ":")
        let candidates = name.contains(text: "/") ? [name] : folders.map { "\($0)/\(name)" }
        guard let path = candidates.first(where: { access($0, X_OK) == 0 && FileSystem().status($0)?.kind == .file })
        else { return nil }

        self.name = name.fileName
        self.path = path.hasPrefix("/") ? path : FileSystem().resolved(path.folder) + "/" + path.fileName
        self.arguments = arguments
        self.environment = environment
    }

    /// Finds the program `name`, or throws a failure that names the Debian package to install.
    package init(
        _ name: String, _ arguments: [String] = [], environment: [String: String], neededTo purpose: String,
        package: String
    ) throws(Failure) {
        guard let program = Program(name, arguments, environment: environment) else {
            throw Failure("\(name) is needed to \(purpose)", remedy: "install the \(package) package")
        }
        self = program
    }

    /// A program that runs a command of the user's with `sh`.
    package static func shell(_ script: String, _ arguments: [String] = [], environment: [String: String])
        throws(Failure) -> Program
    {
        try Program(
            "/bin/sh", ["-c", script, "sh"] + arguments, environment: environment, neededTo: "run that", package: "dash"
        )
    }

    /// Runs the program to its end, handing its output to `receive`, if there is one, as it comes.
    ///
    /// `check` is called at least ten times a second. If either throws, or on Ctrl-C, the program is killed.
    @discardableResult
    package func run(receive: ((SecretBytes) throws -> Void)? = nil, check: () throws -> Void = {}) throws -> Ending {
        var streams = Streams()
        let child = try Subprocess(
            path, arguments: arguments, environment: environment,
            descriptors: streams.open(for: self, readsOutput: receive != nil), detached: isDetached)
        let deadline = timeLimit.map { Deadline(in: $0, on: clock) }

        do {
            while streams.isOpen {
                if let piece = try streams.advance() { try receive?(piece) }
                try check()
                if Signals.isInterrupted { throw Failure.interrupted }
                if deadline?.hasPassed == true { throw SystemError.timedOut }
            }
            let messages = String(utf8: streams.messages).components(separatedBy: "\n")
            return Ending(status: try child.wait(until: deadline), messages: messages)
        } catch {
            child.kill()
            guard error as? SystemError == .timedOut, let timeLimit else { throw error }
            throw TimedOut(report: Failure("\(name) timed out after \(DurationText.rough(timeLimit))", remedy: remedy))
        }
    }

    /// Runs the program, and returns its output and status. More than `limit` bytes is a failure.
    package func output(limit: Int, check: () throws -> Void = {}) throws -> (bytes: SecretBytes, status: Int) {
        let output = SecretBuffer()
        let receive = { (piece: SecretBytes) in
            output.append(contentsOf: piece)
            guard output.count <= limit else { throw Failure("\(name) printed too much", remedy: remedy) }
        }

        let status = try run(receive: receive, check: check).status
        return (output.bytes, status)
    }

    /// Becomes the program, with this process's streams and environment. It returns only if that fails.
    package func replaceThisProcess() -> SystemError {
        execv(path, ([name] + arguments).map { strdup($0) } + [nil])
        return SystemError(code: errno)
    }

    /// Throws unless the status is that of success.
    package func requireSuccess(_ status: Int) throws(Failure) {
        guard status == 0 else { throw Failure("\(name) failed with status \(status)", remedy: remedy) }
    }
}

extension Program {
    /// Our ends of a running program's pipes. Each is nil once it has closed.
    private struct Streams {
        private var input: Descriptor?
        private var unsent: Slice<SecretBytes> = SecretBytes([])[...]
        private var output: Descriptor?
        private var errors: Descriptor?
        private let arrival: SecretBuffer = SecretBuffer(capacity: Program.pieceSize)
        private(set) var messages: [UInt8] = []

        var isOpen: Bool { !unsent.isEmpty || output != nil || errors != nil }

        /// Opens the pipes and returns the program's ends. The caller drops them, so that its exit ends each stream.
        mutating func open(for program: Program, readsOutput: Bool) throws(SystemError) -> [Descriptor?] {
            var theirs: [Descriptor?] = [nil, nil, nil, try program.secondInput.map(Subprocess.input)]

            switch program.input {
            case .none: break
            case .inherited(let descriptor): theirs[0] = descriptor
            case .bytes(let bytes):
                (theirs[0], input) = try Descriptor.pipe(blockingWrites: false)
                unsent = bytes[...]
            }
            switch program.errors {
            case .discarded: break
            case .inherited(let descriptor): theirs[2] = descriptor
            case .kept: (errors, theirs[2]) = try Descriptor.pipe()
            }
            if readsOutput { (output, theirs[1]) = try Descriptor.pipe() }

            send()
            return theirs
        }

        /// Waits briefly, sends what it can, and returns any output that has come.
        mutating func advance() throws(SystemError) -> SecretBytes? {
            let reads = [output, errors].compactMap { $0.map { Poll.Interest($0) } }
            let ready = Poll.wait(
                reads + (input.map { [Poll.Interest($0, toWrite: true)] } ?? []), for: .milliseconds(100))
            send()

            if let stream = errors, ready.contains(stream.number) {
                let piece = try stream.read(atMost: Program.pieceSize)
                if piece.isEmpty { errors = nil }
                if messages.count < Program.pieceSize { messages += piece }
            }

            guard let stream = output, ready.contains(stream.number) else { return nil }
            arrival.removeAll()
            if try arrival.read(from: stream) == 0 { output = nil }
            return arrival.count == 0 ? nil : arrival.bytes
        }

        /// Sends what input it can, and closes the pipe after the last byte to signal the end.
        /// The program need not read it all.
        private mutating func send() {
            do {
                while let input, !unsent.isEmpty {
                    unsent = unsent.dropFirst(try input.writeSome(unsent.base, from: unsent.startIndex))
                }
            } catch {
                if error == .wouldBlock { return }
            }
            unsent = unsent.prefix(0)
            input = nil
        }
    }
}
