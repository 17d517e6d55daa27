import Terminal

/// Changes one account's label.
struct Rename: Command {
    static let about: About = About(
        "rename", topic: .accounts, summary: "Give an account a new label",
        details: "A label is `Issuer:name`, or just a name. If another account has it, this one becomes `name (2)`.",
        examples: ["rename fastmail 'Fastmail:ada at home'"])

    @Argument("ACCOUNT", suggesting: .account) private var query: String
    @Argument("LABEL") private var newLabel: String

    func run(_ call: Call) throws {
        guard newLabel.replacingOccurrences(of: ":", with: "").canBeTyped else {
            throw Failure.usage("the new label is empty", remedy: "write Issuer:name, or just a name")
        }
        guard !newLabel.holdsKey else {
            throw Failure.usage(
                "the new label seems to hold a key, and a label is shown to anyone who looks",
                remedy: "write Issuer:name, or just a name; `checkem add` takes a key or a URI")
        }

        let wanted = Label(parsing: newLabel)
        try wanted.checkLength()

        let vault = try call.session.open()
        let entry = try call.session.find([query], to: "rename")
        let label = try vault.update { try $0.rename(entry.id, to: wanted) }

        let reason = label == wanted ? "" : ", as that label was taken"
        call.console.note("Renamed \(entry.label.shown) to \(label.shown)\(reason).")
    }
}
