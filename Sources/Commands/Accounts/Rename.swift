import Drawing
import Failures
import OneTimeCodes
import Text
import VaultStore

extension Command {
    static let rename: Command = Command(
        name: "rename", topic: .accounts, summary: "Give an account a new label",
        details: "A label is `Issuer:name`, or just a name. If another account has it, this one becomes `name (2)`.",
        arguments: [Argument("ACCOUNT", suggesting: .account), Argument("LABEL")],
        examples: ["rename fastmail 'Fastmail:ada at home'"]
    ) { call in
        guard call.arguments[1].replacingOccurrences(of: ":", with: "").canBeTyped else {
            throw Failure.usage("the new label is empty", remedy: "write Issuer:name, or just a name")
        }
        let wanted = Label(parsing: call.arguments[1])
        try wanted.checkLength()
        let vault = try call.openVault()
        let entry = try vault.contents.entries.account(call.arguments[0])
        let label = try vault.update { try $0.rename(entry.id, to: wanted) }
        call.console.note(
            "Renamed \(entry.label.shown) to \(label.shown)\(label == wanted ? "" : ", as that label was taken").")
    }
}
