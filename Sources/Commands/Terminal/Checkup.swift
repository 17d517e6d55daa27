import Agent
import Session
import Vault

/// The checks that `doctor` makes. None needs the passphrase.
struct Checkup {
    static let clockRemedy: String = "turn time synchronisation on, as with `sudo timedatectl set-ntp true`"
    /// The largest clock error that passes, in seconds. Past half the usual period, more codes are wrong than right.
    static let largestSafeOffset: Double = 15

    let host: Host
    let place: VaultPlace
    /// The open vault, or nil if it is read-only or cannot be opened without asking.
    let openVault: OpenVault?

    private var file: VaultFile { place.file }
    private var agent: AgentClient { place.agent }

    var clock: Finding {
        guard host.isClockSynchronised() != true else {
            return Finding("clock", ok: "the clock is synchronised")
        }

        return Finding(
            "clock", .note,
            Failure(
                "the clock may not be synchronised",
                remedy: "measure it with `checkem doctor --ntp pool.ntp.org`, or " + Self.clockRemedy))
    }

    func offset(from server: String) -> Finding {
        let (name, port) = Self.hostAndPort(in: server)

        do {
            let offset = try NetworkTime.offset(host: name, port: port ?? "123", clock: host.clock)
            let detail = "the clock is \(abs(offset).brief) s \(offset > 0 ? "behind" : "ahead of") \(server.sanitized)"
            guard abs(offset) > Self.largestSafeOffset else { return Finding("offset", ok: detail) }

            return Finding(
                "offset", .warning, Failure(detail + ", so sites may refuse your codes", remedy: Self.clockRemedy))
        } catch {
            return Finding("offset", .warning, error.located(in: server.sanitized))
        }
    }

    /// Splits `HOST:PORT`. An IPv6 address has colons of its own, so it takes a port only in brackets: `[::1]:123`.
    private static func hostAndPort(in server: String) -> (host: String, port: String?) {
        if let (address, rest) = server.after(prefix: "[")?.cut(at: "]") { return (address, rest.after(prefix: ":")) }

        let parts = server.components(separatedBy: ":")
        return parts.count == 2 ? (parts[0], parts[1]) : (server, nil)
    }

    var vault: Finding {
        do {
            _ = try file.read()
            return Finding("vault", ok: "\(file.path.sanitized) is intact")
        } catch {
            return Finding(
                "vault", .warning,
                (error as? VaultError).map { place.explain($0) } ?? Failure(reporting: error))
        }
    }

    var permissions: Finding? {
        guard let status = host.files.status(file.path), let folder = host.files.status(file.path.folder) else {
            return nil
        }

        let path = ShellWords.escaped(file.path.sanitized, inside: nil)
        let fault = { (problem: String, command: String) in
            Finding("permissions", .warning, Failure(problem, remedy: "run `\(command)`"))
        }
        if status.owner != ThisProcess.user {
            return fault("the vault belongs to another user", "sudo chown $USER \(path)")
        }
        if (status.permissions & 0o077) != 0 {
            return fault(
                "other users can reach the vault (mode \(String(status.permissions, radix: 8)))", "chmod 600 \(path)")
        }
        if (folder.permissions & 0o002) != 0 {
            return fault("any user can write to the vault's folder", "chmod 700 \(path.folder)")
        }
        return Finding("permissions", ok: "only you can read the vault")
    }

    var agentState: Finding {
        do {
            if agent.folder.exists { try agent.folder.prepare() }
            let status = try agent.status()
            let detail = "running; " + status.reach(now: host.clock.now)
            if let end = status.scheduleEnd, end > host.clock.now { return Finding("agent", ok: detail) }

            return Finding(
                "agent", .note,
                Failure(detail, remedy: "any command that opens the vault renews it, such as `checkem now`"))
        } catch AgentClient.Problem.notRunning {
            let remedy =
                agent.mayStart ? AgentClient.Problem.notRunning.report.remedy : "unset CHECKEM_AGENT, which is off"
            return Finding("agent", .note, Failure("not running, so the prompt shows no GETs", remedy: remedy))
        } catch {
            return Finding("agent", .warning, Failure(reporting: error))
        }
    }

    var clipboard: Finding {
        Clipboard.available(on: host).first.map { Finding("clipboard", ok: "`copy` will use \($0.name)") }
            ?? Finding("clipboard", .note, Clipboard.missing)
    }

    var notifications: Finding {
        if let missing = Failure.missingBusLibrary { return Finding("notifications", .note, missing) }
        guard let address = agent.busAddress else {
            return Finding(
                "notifications", .note,
                Failure(
                    "there is no desktop session (D-Bus), so there are no notifications",
                    remedy: "run checkem in a desktop session to have them"))
        }
        guard let server = NotificationServer(busAddress: address).name else {
            return Finding(
                "notifications", .note,
                Failure("no notification server is running", remedy: "start one, such as dunst or mako"))
        }
        guard server == "dunst" else { return Finding("notifications", ok: "a server answers") }

        return Finding(
            "notifications", .ok,
            Failure(
                "a server answers: dunst, where by default a middle click collects, and a left click only closes",
                remedy: "to collect with a left click, put `mouse_left_click = do_action, close_current` in dunstrc"))
    }
}
