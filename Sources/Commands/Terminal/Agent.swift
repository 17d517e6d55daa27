import Agent
import Terminal

/// Stands for `agent status`, and heads the other `agent` commands.
struct Agent: Command {
    static let about: About = About(
        "agent", topic: .terminal, summary: "Look at the background agent, or stop it",
        details: """
            The agent is a background process that shows GETs in your prompt and on the desktop, and knows the labels for Tab. Any command that opens the vault starts it, \
            unless CHECKEM_AGENT is `off`. Alone, this is `agent status`.
            """,
        examples: ["agent"])

    func run(_ call: Call) throws {
        try ShowAgentStatus().run(call)
    }
}

/// Reports on the agent without starting one.
struct ShowAgentStatus: Command {
    static let about: About = About(
        "agent status", topic: .terminal, summary: "Say whether the agent runs, and what it holds",
        details: "The status is 1 when no agent is running.",
        examples: ["agent status"])

    func run(_ call: Call) throws {
        let status: AgentStatus
        do {
            status = try call.session.agent.status()
        } catch AgentClient.Problem.notRunning {
            if call.wantsJSON {
                call.console.print(json: [("running", false)])
            } else {
                call.console.print("The agent is not running.")
            }
            throw QuietExit(status: .failure)
        }

        guard !call.wantsJSON else {
            return call.console.print(json: [
                ("running", true), ("pid", .integer(status.processID)), ("unlocked", .bool(status.isUnlocked)),
                ("locks_in", JSON(status.timeUntilLock)),
                ("schedule_until", JSON(status.scheduleEnd.map(TimeText.rfc3339))),
            ])
        }

        let unlocked = status.timeUntilLock.map { "unlocked for \(DurationText.rough($0)) more" } ?? "unlocked"
        let state = status.isUnlocked ? unlocked : "locked"
        call.console.print(
            prose: "The agent is running as process \(status.processID). The vault is \(state).", indent: 0)
        call.console.print(prose: status.reach(now: call.enteredAt).capitalizedFirst + ".", indent: 0)
    }
}

/// Ends the agent, and clears what a killed one left.
struct StopAgent: Command {
    static let about: About = About(
        "agent stop", topic: .terminal, summary: "Stop the agent, which forgets everything",
        examples: ["agent stop"])

    func run(_ call: Call) throws {
        let wasRunning = try call.session.agent.stop()
        call.console.note(wasRunning ? "Stopped the agent." : "The agent was not running.")
    }
}

/// What a new agent process runs.
struct ServeAsAgent: Command {
    static let about: About = About(
        "agent serve", topic: nil, summary: "Be the agent")

    func run(_ call: Call) throws {
        let agent = try call.session.agent
        guard UnixSocket.isListening(AgentServer.listener) else {
            throw Advice.notForUsers
        }

        ThisProcess.setName("checkem-agent")
        var server = try AgentServer(serving: agent, clock: call.host.clock)
        server.run()
    }
}

/// The helper that works out the agent's schedule. The key comes on standard input.
struct RenewSchedule: Command {
    static let about: About = About(
        "agent renew", topic: nil, summary: "Work out the coming GETs for the agent")

    func run(_ call: Call) throws {
        guard !call.host.input.isTerminal else { throw Advice.notForUsers }
        ThisProcess.setName("checkem-renew")
        ThisProcess.lowerPriority()
        try call.session.agent.renew(
            from: call.session.file, keySource: call.host.input, clock: call.host.clock)
    }
}

extension AgentStatus {
    func reach(now: Moment) -> String {
        guard let end = scheduleEnd else { return "it does not know the coming GETs yet" }

        let time = "\(TimeText.dateAndClock(end, now: now)), \(TimeText.relative(end, now: now))"
        return end > now ? "it can show GETs until \(time)" : "it stopped showing GETs on \(time)"
    }
}
