import Game
import Vault

/// Talks to one vault's agent, and starts it.
package final class AgentClient {
    /// Why the agent did not do what was asked.
    package enum Problem: Reportable, Equatable {
        case notRunning
        case notAnswering
        case refused(String)

        package var report: Failure {
            switch self {
            case .notRunning: Failure("no agent is running", remedy: "any command that opens the vault starts it")
            case .refused(let reason):
                Failure(
                    "the agent refused a request: \(reason.sanitized)",
                    remedy: "`checkem agent stop` makes way for a new one")
            case .notAnswering:
                Failure(
                    "the agent does not answer", remedy: "find it with `pgrep -a checkem-agent`, and kill that process")
            }
        }
    }

    private static let systemBusPath: String = "/run/dbus/system_bus_socket"

    let vault: VaultFile
    let environment: [String: String]
    let executable: String
    private let files: FileSystem
    private let usualFolder: RuntimeFolder
    /// Until when the agent counts as stalled, so that it costs a command one wait and not one for each request.
    private var quietUntil: Deadline?
    private var earlierStatus: (revision: String, status: AgentStatus, expiry: Deadline)?

    package init(for vault: VaultFile, environment: [String: String], files: FileSystem, executable: String) {
        self.vault = vault
        self.environment = environment
        self.executable = executable
        self.files = files
        usualFolder = RuntimeFolder(vaultPath: vault.path, environment: environment, files: files)
    }

    /// Where the vault's one agent is. The first command to need it chooses, and notes that beside the vault, which is
    /// the one place that cron and a desktop session are sure to agree on.
    package var folder: RuntimeFolder { holders.recordedFolder ?? usualFolder }

    package var holders: KeyHolders { KeyHolders(of: vault, files: files) }
    package var catches: CatchFolder { CatchFolder(of: vault, files: files) }

    package var mayStart: Bool { environment["CHECKEM_AGENT"]?.lowercased() != "off" && !vault.isReadOnly }

    /// The build's id: the modification time of the program's file, in milliseconds.
    package var build: Int {
        files.status(executable).map { $0.modified &* 1000 &+ $0.modifiedNanoseconds / 1_000_000 } ?? 0
    }

    /// The session bus, if there is one. libdbus would otherwise start a new one, which no desktop listens to.
    package var busAddress: String? {
        if let address = environment["DBUS_SESSION_BUS_ADDRESS"]?.nonEmpty {
            return address.hasPrefix("unix:") ? address : nil
        }

        guard let socket = environment["XDG_RUNTIME_DIR"].map({ $0 + "/bus" }), files.status(socket) != nil
        else { return nil }
        return "unix:path=" + socket.percentEncoded.replacingOccurrences(of: "~", with: "%7E")
    }

    /// The system bus, if there is one. Without a bus, the agent does not even load libdbus.
    var systemBusAddress: String? {
        if let address = environment["DBUS_SYSTEM_BUS_ADDRESS"]?.nonEmpty {
            return address.hasPrefix("unix:") ? address : nil
        }
        return files.status(Self.systemBusPath).map { _ in "unix:path=" + Self.systemBusPath }
    }

    @discardableResult
    package func send(_ request: Request, timeout: Duration = .seconds(1)) throws(Problem) -> JSON {
        let folder = folder
        guard folder.isPrivate else { throw .notRunning }
        guard quietUntil?.hasPassed ?? true else { throw .notAnswering }

        // A crowded or departing agent drops connections, so only silence up to the deadline counts.
        let deadline = Deadline(in: timeout)
        repeat {
            var reply: JSON?
            do {
                let socket = try UnixSocket.connect(to: folder.socket)
                reply = Self.exchange(request, over: socket, deadline: deadline)
            } catch {
                guard error == .wouldBlock else { throw .notRunning }
            }

            if let reason = reply.flatMap(Reply.init)?.refusal { throw .refused(reason) }
            if let reply { return reply }
            SystemClock().sleep(for: .milliseconds(5))
        } while !deadline.hasPassed

        quietUntil = Deadline(in: .seconds(3))
        throw .notAnswering
    }

    package func status(revision: String? = nil, timeout: Duration = .seconds(1)) throws(Problem) -> AgentStatus {
        let reply = try send(.status(revision: revision.map(Self.scheduleVersion), bus: busAddress), timeout: timeout)
        guard let status = AgentStatus(json: reply) else { throw .notAnswering }
        return status
    }

    /// The vault's key, if the agent is unlocked.
    package func key(forRevision revision: String) -> VaultKey? {
        let reply = (try? send(.key(revision: Self.scheduleVersion(for: revision), bus: busAddress))).flatMap(
            Reply.init)
        earlierStatus = reply?.status.map { (revision, $0, Deadline(in: .seconds(1))) }
        return reply?.key
    }

    /// The status that came with the key, if that was just now and for this revision. It serves once.
    func takeEarlierStatus(revision: String?) -> AgentStatus? {
        earlierStatus.take().flatMap { $0.revision == revision && !$0.expiry.hasPassed ? $0.status : nil }
    }

    /// Has the agent catch the GETs that it knows can be collected now. They are on the disk when this returns.
    package func catchGets() throws(Problem) -> (caught: [ShownGet], turnedOver: [ShownGet]) {
        guard let reply = Reply(json: try send(.catchGets, timeout: .seconds(5))) else { throw .notAnswering }
        return (reply.caught, reply.turnedOver)
    }

    /// Says that these GETs have been collected, so that the very next prompt is quiet.
    package func silence(_ tickets: [Ticket]) { _ = try? send(.silence(tickets.suffix(100))) }

    /// A string for what a schedule depends on: the vault's revision, and the time zone, which decides the calendar's
    /// days.
    static func scheduleVersion(for revision: String) -> String {
        let januaryAndJuly = [1_800_000_000, 1_815_000_000].map { CalendarTime(Moment(unixSeconds: $0), in: .local) }
        return revision + januaryAndJuly.map { $0.text(" %z") }.joined()
    }

    package var isUnlocked: Bool { (try? status())?.isUnlocked == true }

    /// Gives the running agent the key for `duration`, or until `lock` if that is nil.
    package func unlock(with key: VaultKey, for duration: Duration?) throws {
        try send(.unlock(key, for: duration), timeout: .seconds(5))
        guard try status().isUnlocked else {
            throw Failure(
                "the agent did not keep the key, since `checkem lock` could not have reached it",
                remedy: "make the vault's folder or /tmp writable")
        }
    }

    /// The longer of the agent's remaining unlock time and `usual`. Nil means no time limit.
    package func longerOfPresentUnlock(and usual: Duration?) throws(Problem) -> Duration? {
        let present = try status(timeout: .seconds(5))
        guard present.isUnlocked else { return usual }
        guard let left = present.timeUntilLock, let usual else { return nil }
        return max(left, usual)
    }

    package var names: Names {
        (try? send(.names, timeout: .milliseconds(300))).flatMap(Names.init(json:)) ?? Names()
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
