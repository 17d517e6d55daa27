import Agent
import Session
import Terminal

/// Serves the keys that tmux's hook binds. It runs in a popup, which closes when it ends.
struct Popup: Command {
    static let about: About = About("popup", topic: nil, summary: "Do the job of a key in tmux")

    /// How many of the pane's lines can mention an account.
    private static let linesRead: Int = 8

    let keepsVaultOpen: Bool = true

    @Argument("PANE") private var paneID: String
    @Argument("JOB") private var jobName: String

    func run(_ call: Call) throws {
        guard let job = HookJob(rawValue: jobName), let terminal = call.host.terminal() else {
            throw Advice.notForUsers
        }

        call.session.areMessagesSeen = false
        do {
            guard try perform(job, call: call, on: terminal) else { return }
        } catch is QuietExit {
            guard job == .collect else { return }
        } catch {
            let failure = Failure(reporting: error)
            guard failure != .interrupted else { return }
            call.console.report(failure)
        }

        // The popup stays until the message has been read, and has no use for the vault meanwhile.
        call.session.settle()
        call.session.lock()
        call.console.tip("Press any key.")
        try terminal.withoutSignals { _ = try terminal.descriptor.read(atMost: 64) }
    }

    /// Does the job, and returns whether it left a message for the user to read.
    private func perform(_ job: HookJob, call: Call, on terminal: Terminal) throws -> Bool {
        try terminal.withoutSignals {
            guard job == .code else {
                try Collect().run(call)
                return true
            }

            let pane = TmuxPane(id: paneID, host: call.host)
            try pane.checkTakesInput()
            let text = try pane.lastLines(Self.linesRead)
            let (entry, typedAhead) = try AccountChooser(call.session, codeTo: "type").pick(
                in: call.session.open(), mentionedIn: text)
            let delivery = Delivery.caller { try pane.type($0.text + typedAhead) }
            return try call.session.handOut(entry, as: .forPerson, to: delivery).wild != nil
        }
    }
}
