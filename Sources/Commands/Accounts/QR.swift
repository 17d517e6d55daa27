import Formats
import Terminal

/// Hands one account's secret to a phone.
struct ShowQRCode: Command {
    static let about: About = About(
        "qr", topic: .accounts, summary: "Show an account as a QR code, for a phone",
        details: "The QR code holds the account's key, so it asks for the passphrase even when the vault is unlocked.",
        examples: ["qr github", "qr github --output github.png"])

    @Argument("ACCOUNT", atLeastOne: true, suggesting: .account) private var words: [String]
    @Option(.text("output", "PNG", suggesting: .file, "Write a new picture, of mode 0600, instead"))
    private var outputPath: String?

    func run(_ call: Call) throws {
        let output = try OutputFile(outputPath, call: call)
        _ = try call.session.open(.passphrase)
        var account = try call.session.find(words, to: "show").account
        if let objection = account.objectionToURI { throw Failure("\(account.label.shown): \(objection)") }

        call.console.warnIfOffsetIsLost(from: account)

        // Other apps' parameters mean nothing to a phone, and only make the code denser.
        account.otherParameters = [:]
        let code = try QRCode(account.uri)
        if let view = output.view { return try view.show([code]) }
        guard outputPath != nil else {
            return try output.write(Array((call.console.display.drawing(of: code) + "\n").utf8))
        }

        try output.write(code.png())
        if let path = output.path {
            call.console.note("Wrote \(path.sanitized). It holds the account's key, so delete it after use.")
        }
    }
}
