import Agent
import Session
import Terminal

/// Hands over the code of an account that the user chooses from a list, on a terminal or from a hotkey.
struct Pick: Command {
    static let about: About = About(
        "pick", topic: .codes, summary: "Choose an account from a list, and copy its code",
        details: """
            Type to narrow the list, move with the arrows, and press Enter. Recently used accounts come first, and \
            words that only one time-based account holds need no Enter. It draws on the terminal, so \
            `$(checkem pick --print)` works. The status is 1 if you cancel.
            For a hotkey, give --menu. With no terminal, it asks for the passphrase through pinentry, and reports with \
            a notification.
            """,
        examples: ["pick", "pick aws --print", "pick --menu 'rofi -dmenu -i' --type --fresh"])

    let keepsVaultOpen: Bool = true

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(repeating: .onlyGroup) private var groups: [String]
    @Option(.flag("print", "Print the code instead")) private var prints: Bool
    @Option(.flag("type", "Type the code instead, with wtype or xdotool").excluding("print")) private var types: Bool
    @Option(
        .text("menu", "COMMAND", "Choose with this command, which gets the labels on standard input and prints one"))
    private var menu: String?
    @Option(.fresh) private var wantsFresh: Bool
    @Option(.unused) private var wantsUnused: Bool

    func run(_ call: Call) throws {
        guard menu != nil, !call.host.isAttended else {
            _ = try pick(with: call.session, asJSON: call.wantsJSON)
            return
        }

        // A desktop that was started from a console hands that terminal down, where nobody would see a question.
        call.session.areMessagesSeen = false
        let host = call.host
        defer { call.session.host = host }
        call.session.host.terminal = { nil }
        call.session.host.environment[Pinentry.variable] = call.host.variable(Pinentry.variable) ?? "pinentry"

        do {
            // A notification is seen by whoever is near, and kept by the desktop, so it does not name the account.
            let (receipt, wild) = try pick(with: call.session, asJSON: call.wantsJSON)
            guard receipt.place != .output else { return }

            let copied = "Copied the code" + (types ? ", as it cannot be typed here" : "")
            let get = try wild?.notification(
                at: call.host.clock.now, isUnlocked: call.session.agent.isUnlocked)
            let news = receipt.sentences.dropFirst() + [get].compactMap { $0 }
            notify(receipt.place == .keyboard ? "Typed the code" : copied, news, call: call)
        } catch let exit as QuietExit {
            throw exit
        } catch {
            let failure = Failure(reporting: error)
            let sentences = [failure.problem, failure.remedy].compactMap { $0 }.map { $0.capitalizedFirst + "." }
            notify("checkem has no code for you", sentences, call: call)
            throw error
        }
    }

    /// Picks an account and delivers its code. `wild` is any GET that this collected.
    private func pick(with session: Session, asJSON: Bool) throws -> (receipt: Delivery.Receipt, wild: WildGet?) {
        let delivery: Delivery =
            if prints { .output(asJSON: asJSON) } else {
                try types ? .keyboard(for: session) : .clipboard(on: session.host)
            }
        let chooser = AccountChooser(session, codeTo: delivery.verb)
        if menu == nil, words.isEmpty { try chooser.checkTerminal() }

        let vault = try session.open()
        if vault.contents.entries.matching(words.joined(separator: " "), by: .list).isEmpty {
            session.importFollowedBackups()
        }
        let entries = try vault.contents.entries.inGroups(groups)
        let entry =
            try menu.map { try chooser.pick(words, among: entries, in: OutsideMenu(command: $0, host: session.host)) }
            ?? chooser.pick(words, among: entries)

        let request = CodeRequest(isForPerson: true, isFresh: wantsFresh, isUnused: wantsUnused)
        return try session.handOut(entry, as: request, to: delivery)
    }

    private func notify(_ title: String, _ sentences: some Sequence<String>, call: Call) {
        guard let address = try? call.session.agent.busAddress else { return }
        NotificationServer(busAddress: address).post(title: title, text: sentences.joined(separator: " "))
    }
}
