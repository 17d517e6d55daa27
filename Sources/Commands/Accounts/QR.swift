import AccountText
import Drawing
import Failures
import Interchange
import OneTimeCodes
import QRCodes
import Text
import VaultStore

extension Command {
    static let qr: Command = Command(
        name: "qr", topic: .accounts, summary: "Show an account as a QR code, for a phone",
        details: "The code holds the secret, so it asks for the passphrase even when the vault is unlocked.",
        arguments: [Argument("ACCOUNT", suggesting: .account)],
        options: [Option("output", "PNG", suggesting: .file, "Write a new picture, of mode 0600, instead")],
        examples: ["qr github", "qr github --output github.png"]
    ) { call in
        let path = try call.newFilePath()
        let account = try call.contentsWithPassphrase(toWrite: call.value("output")).entries.account(call.arguments[0])
            .account
        if let objection = account.objectionToURI { throw Failure("\(account.label.shown): \(objection)") }
        // Other apps' parameters mean nothing to a phone, and only make the code denser.
        var bare = account
        bare.otherParameters = [:]
        let code = try QRCode(bare.uri)
        guard call.has("output") else { return call.console.write(try call.display.drawing(of: code)) }
        try call.deliver(code.png(), to: path)
        if let path { call.console.note("Wrote \(path.harmless). It holds the secret, so delete it after use.") }
    }
}
