import PromptAgent

extension Command {
    static let lock: Command = Command(
        name: "lock", topic: .vault, summary: "Lock the agent and every open shell",
        details: "The prompt segment and notifications carry on, since they need no secrets.", examples: ["lock"]
    ) { call in
        let agent = try call.session.agent()
        call.session.lock()
        // Each has to be tried, even if the other fails.
        let shells = Result { try agent.folder.announceLock() }
        do { try agent.send(.lock, timeout: 3000) } catch AgentClient.Problem.notRunning {}
        try shells.get()
        call.console.note("Locked.")
    }
}
