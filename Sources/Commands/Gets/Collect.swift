import Agent
import Terminal

/// Collects the GETs that are available at the moment the command was entered.
struct Collect: Command {
    static let about: About = About(
        "collect", topic: .gets, summary: "Collect the GETs that are live, or have just ended",
        details: """
            Takes each GET that is live, or ended within the `grace` setting, at the moment that you entered the \
            command. With patterns, it takes only the GETs that match one. The status is 1 when there is none.
            Plain `collect` needs no passphrase for a GET that the prompt has shown. It is caught face down, and goes \
            into the album when the vault is next opened.
            """,
        examples: ["collect", "collect quads"])

    @Argument("PATTERN", suggesting: .vocabulary(.pattern)) private var patternNames: [String]

    func run(_ call: Call) throws {
        if patternNames.isEmpty, !call.wantsJSON, Self.collectWhileLocked(call) { return }

        if call.session.wouldAsk {
            call.console.tip("Only a GET that your prompt has shown can be collected without the passphrase.")
        }
        let vault = try call.session.open()
        let patterns = try vault.contents.catalogue.patterns(named: patternNames)

        let available = try call.session.collectableGets(in: vault, at: call.enteredAt)
        let wanted = available.filter { patternNames.isEmpty || $0.matches(anyOf: patterns) }
        let gain = try call.session.collect(wanted, in: vault)

        let otherCount = available.count - wanted.count
        let others = otherCount > 0 ? "`checkem collect` alone takes \(otherCount.counting("other GET"))." : nil
        guard !gain.steps.isEmpty else {
            let next = (["checkem", "next"] + patternNames).joined(separator: " ")
            let subject = patternNames.isEmpty ? "Nothing" : "Nothing of that kind"
            call.console.note("\(subject) to collect. " + (others ?? "`\(next)` shows when the next GET comes."))
            throw QuietExit(status: .failure)
        }

        defer { if let others { call.console.tip(others) } }
        guard call.wantsJSON else { return call.console.print(gain: gain, odds: vault.contents.game.odds) }
        for step in gain.steps {
            call.console.print(json: gain.album.catalogue.json(step.find, isNew: !step.newCards.isEmpty))
        }
    }

    /// Collects through the agent, without opening the vault.
    /// Returns false if the vault can be opened without asking, or the agent has nothing to catch or turn over.
    static func collectWhileLocked(_ call: Call) -> Bool { call.session.wouldAsk && collectThroughAgent(call) }

    static func collectThroughAgent(_ call: Call) -> Bool {
        guard let (caught, turnedOver) = catchGets(call), !(caught + turnedOver).isEmpty else {
            return false
        }

        for (verb, gets) in [("Turned over", turnedOver), ("Caught", caught)] {
            for get in gets {
                if let digits = get.digits, let name = get.word {
                    call.console.print(Reveal(verb, spentCode: digits, of: name, isNew: get.isNew))
                } else {
                    call.console.print(
                        caughtFaceDown: get.word, isNew: get.isNew, turnsOverAt: get.spentAt, now: call.enteredAt)
                }
            }
        }
        return true
    }

    private static func catchGets(_ call: Call) -> (caught: [ShownGet], turnedOver: [ShownGet])? {
        do {
            return try call.session.agent.catchGets()
        } catch AgentClient.Problem.refused(let reason) {
            call.console.warn(Failure("the agent caught nothing: \(reason.sanitized)"))
            return nil
        } catch {
            return nil
        }
    }
}
