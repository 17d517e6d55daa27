/// The variables that make checkem ssh's askpass program, and that remember the one which the user had before.
package struct AskpassSetup {
    /// ssh gives its askpass program nothing but the question, so checkem knows that role by the name it is run under.
    package static let nameSuffix: String = ".checkem-askpass"
    package static let vaultVariable: String = "CHECKEM_ASKPASS_VAULT"
    private static let earlierVariable: String = "CHECKEM_EARLIER_ASKPASS"

    private let host: Host
    /// The earlier values of SSH_ASKPASS and SSH_ASKPASS_REQUIRE.
    private let earlier: String?
    private let earlierRequirement: String?

    package init(on host: Host) {
        self.host = host
        let isOurs = host.variable("SSH_ASKPASS")?.hasSuffix(Self.nameSuffix) == true
        let name = isOurs ? Self.earlierVariable : "SSH_ASKPASS"
        earlier = host.variable(name)
        earlierRequirement = host.variable(name + "_REQUIRE")?.lowercased()
    }

    /// Makes the link that ssh will run, and returns the variables to export.
    package func install(for agent: AgentClient) throws(Failure) -> [(String, String)] {
        let program = host.files.resolved(host.executable)
        let link = try agent.holders.inFirstUsablePlace(to: "make the link that ssh runs") { stem throws(SystemError) in
            try host.files.link(stem + Self.nameSuffix, to: program)
            return stem + Self.nameSuffix
        }
        return [
            ("SSH_ASKPASS", link), ("SSH_ASKPASS_REQUIRE", "force"), (Self.vaultVariable, agent.vault.givenPath),
            (Self.earlierVariable, earlier ?? ""), (Self.earlierVariable + "_REQUIRE", earlierRequirement ?? ""),
        ]
    }

    /// The askpass program that ssh would have run for this question, or nil where it would have used the terminal.
    package func earlierProgram(asking question: String, couldUseTerminal: Bool) -> Program? {
        let hasDesktop = host.variable("DISPLAY") != nil || host.variable("WAYLAND_DISPLAY") != nil
        let isPreferred = earlierRequirement == "force" || (earlierRequirement == "prefer" && hasDesktop)
        guard earlierRequirement != "never", isPreferred || !couldUseTerminal,
            let name = earlier ?? (hasDesktop ? "ssh-askpass" : nil)
        else { return nil }

        var program = Program(name, [question], environment: host.environment)
        program?.errors = .inherited(host.errors)
        return program
    }
}
