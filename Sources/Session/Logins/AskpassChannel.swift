/// How ssh's askpass program reaches the `run` that it is under, which has the vault and the user's real terminal.
package struct AskpassChannel {
    /// What `run` says to a question.
    package enum Reply {
        case answer(SecretBytes)
        /// The question is for the user, who is there.
        case askTheUser
        /// Nobody can answer it, and the reason has been given.
        case refused
    }

    private static let variable: String = "CHECKEM_RUN_SOCKET"
    private static let sizeLimit: Int = 1 << 18

    let listener: Descriptor
    private let name: String = UnixSocket.abstractMark + "checkem-run-" + BinaryText.hex.text(randomBytes(16))

    init() throws(SystemError) { listener = try UnixSocket.listen(at: name) }

    /// The variable that leads here.
    var address: (String, String) { (Self.variable, name) }

    /// Takes one question that is waiting, and sends the reply.
    func serve(with reply: (String) -> Reply) {
        guard let client = UnixSocket.accept(from: listener),
            let question = try? client.readAll(limit: Self.sizeLimit, timeout: .seconds(2))
        else { return }

        let message: SecretBytes =
            switch reply(String(utf8: question)) {
            case .answer(let answer): SecretBytes([SecretBytes("=".utf8), answer].joined())
            case .askTheUser: SecretBytes("?".utf8)
            case .refused: SecretBytes([])
            }
        try? client.write(message, deadline: Deadline(in: .seconds(2)))
    }

    /// Puts a question to `run`. Returns nil if this process is not under one, or has outlived it.
    package static func send(_ question: String, from host: Host) throws(SystemError) -> Reply? {
        guard let name = host.variable(variable), let server = try? UnixSocket.connect(to: name) else { return nil }
        try server.write(question)
        UnixSocket.finishSending(on: server)

        guard let message = try server.readLine(limit: sizeLimit) else { return .refused }
        return message.first == UInt8(ascii: "=") ? .answer(SecretBytes(message.dropFirst())) : .askTheUser
    }
}
