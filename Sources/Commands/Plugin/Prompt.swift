import Agent
import Terminal

/// Prints the live GET from the agent's file, without opening the vault.
struct Prompt: Command {
    static let about: About = About(
        "prompt", topic: .terminal, place: .outsideShell,
        summary: "Print the live GET, for a prompt tool such as starship",
        details:
            "It prints nothing, with status 0, when no GET is live and no new card is waiting. It never asks for a passphrase.",
        examples: ["prompt"])

    func run(_ call: Call) throws {
        guard let folder = try? call.session.agent.folder, let live = LiveGet(in: folder, at: call.host.clock.now)
        else {
            return
        }
        call.console.print(Styled(live.segment))
    }
}
