import Platform
import Text
import VaultStore

/// Talks to one vault's agent, and starts it.
public final class AgentClient {
    public enum Problem: Reportable {
        case notRunning
        case notAnswering

        public var report: Failure {
            switch self {
            case .notRunning: Failure("no agent is running", remedy: "any command that opens the vault starts it")
            case .notAnswering:
                Failure(
                    "the agent does not answer", remedy: "find it with `pgrep -a checkem-agent`, and kill that process")
            }
        }
    }

    private static let inheritedVariables: [String] = [
        "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "TZ", "LD_LIBRARY_PATH",
    ]

    public let folder: RuntimeFolder
    private let vaultPath: String
    private let environment: [String: String]
    private let executable: String
    /// A stalled agent costs a command one wait, not one for each question.
    private var quietUntil: Deadline?

    public init(vaultPath: String, environment: [String: String], files: FileSystem, executable: String) {
        folder = RuntimeFolder(vaultPath: vaultPath, environment: environment, files: files)
        (self.vaultPath, self.environment, self.executable) = (vaultPath, environment, executable)
    }

    public var mayStart: Bool { environment["CHECKEM_AGENT"]?.lowercased() != "off" }

    /// Tells builds apart by the age of the program's file, in milliseconds.
    public var build: Int {
        folder.files.status(executable).map { $0.modified &* 1000 &+ $0.modifiedNanoseconds / 1_000_000 } ?? 0
    }

    /// The session bus, if there is one. libdbus would otherwise start a new one, which no desktop listens to.
    public var busAddress: String? {
        if let address = environment["DBUS_SESSION_BUS_ADDRESS"]?.nonEmpty {
            return address.hasPrefix("unix:") ? address : nil
        }
        return environment["XDG_RUNTIME_DIR"].flatMap {
            folder.files.status($0 + "/bus") == nil
                ? nil : "unix:path=" + ($0 + "/bus").percentEncoded.substituting("~", with: "%7E")
        }
    }

    @discardableResult
    public func send(_ request: Request, timeout: Int = 1000) throws(Problem) -> JSON {
        guard folder.isPrivate else { throw .notRunning }
        guard quietUntil?.remaining ?? 0 == 0 else { throw .notAnswering }
        let deadline = Deadline(milliseconds: timeout)
        // A crowded or departing agent drops connections, so only silence up to the deadline counts.
        repeat {
            do {
                let socket = try UnixSocket.connect(to: folder.socket)
                if let reply = Self.exchange(request, over: socket, deadline: deadline) { return reply }
            } catch {
                guard error == .wouldBlock else { throw .notRunning }
            }
            SystemClock().sleep(milliseconds: 5)
        } while deadline.remaining > 0
        quietUntil = Deadline(milliseconds: 3000)
        throw .notAnswering
    }

    public func status(revision: String? = nil) throws(Problem) -> AgentStatus {
        AgentStatus(json: try send(.status(revision: revision, bus: busAddress)))
    }

    public var key: VaultKey? { (try? send(.key)).flatMap { VaultKey(json: $0["key"]) } }

    public var names: Names { (try? send(.names, timeout: 300)).map(Names.init(json:)) ?? Names() }

    /// Makes sure that an agent of this build or a newer one runs. Returns its status, unless it is only just starting.
    public func ensureRunning(revision: String?) throws -> AgentStatus? {
        do throws(Problem) {
            let status = try status(revision: revision)
            guard mayStart, status.protocolVersion != Request.protocolVersion || status.build < build else {
                return status
            }
            // Claims exist nowhere else, so the old agent stays until they have been recorded.
            guard status.claims.isEmpty else { return status }
            try stop()
        } catch {
            guard error == .notRunning, mayStart else { throw error }
        }
        try start()
        return nil
    }

    /// Returns once the agent has gone.
    public func stop() throws(Problem) {
        let inode = folder.files.status(folder.socket)?.inode
        try send(.stop)
        let deadline = Deadline(milliseconds: 1000)
        while folder.files.status(folder.socket)?.inode == inode, deadline.remaining > 0 {
            SystemClock().sleep(milliseconds: 1)
        }
    }

    /// Has another process compute the schedule, so that this one need not wait. The key goes by pipe.
    public func renewInBackground(key: VaultKey) throws(SystemError) {
        try launch("renew", descriptors: [try Subprocess.input(key.json.bytes), nil, nil])
    }

    /// Listens on the agent's behalf, so that it can be spoken to at once, without waiting for it to load.
    private func start() throws {
        try folder.prepare()
        let deadline = Deadline(milliseconds: 1000)
        while true {
            if let lock = try? folder.files.lock(folder.agentLock, timeout: 0) {
                for leftover in [folder.socket, folder.liveFile] { try folder.files.removeIfPresent(leftover) }
                return try launch(
                    "serve", descriptors: [nil, nil, nil, try UnixSocket.listen(at: folder.socket), lock])
            }
            // Another command is starting one, or the last is on its way out.
            if (try? UnixSocket.connect(to: folder.socket)) != nil { return }
            guard deadline.remaining > 0 else { throw Problem.notAnswering }
            SystemClock().sleep(milliseconds: 2)
        }
    }

    private func launch(_ role: String, descriptors: [Descriptor?]) throws(SystemError) {
        try Subprocess(
            executable, arguments: ["agent", role, "--vault", vaultPath],
            environment: environment.filter { Self.inheritedVariables.contains($0.key) }, descriptors: descriptors,
            detached: true
        ).abandon()
    }

    private static func exchange(_ request: Request, over socket: Descriptor, deadline: Deadline) -> JSON? {
        let reply = SecretBuffer()
        do {
            try socket.write(request.json.bytes, deadline: deadline)
            UnixSocket.finishSending(on: socket)
            repeat {
                try socket.wait(until: deadline)
            } while try reply.read(from: socket) > 0 && reply.count <= Request.sizeLimit
        } catch {
            return nil
        }
        return JSON(message: reply.bytes)
    }
}
