/// The agent's clients. None is ever waited for, and together they can hold only so much memory.
final class Connections {
    /// One connection, for as long as its exchange lasts.
    private final class Client {
        let socket: Descriptor
        let deadline: Deadline = Deadline(in: .seconds(3))
        let request: SecretBuffer = SecretBuffer()
        var reply: SecretBytes?
        var sent: Int = 0

        init(_ socket: Descriptor) { self.socket = socket }

        var size: Int { request.count + (reply?.count ?? 0) }
    }

    private static let mostClients: Int = 64

    private static let refusal: JSON = Reply(refusal: "it is no request that this agent knows").json

    private let listener: Descriptor
    /// The connected clients, oldest first.
    private var clients: [Client] = []

    init(listener: Descriptor) { self.listener = listener }

    var interests: [Poll.Interest] {
        [Poll.Interest(listener)] + clients.map { Poll.Interest($0.socket, toWrite: $0.reply != nil) }
    }

    /// How long until a stalled client has to go; nil when there are no clients.
    var timeout: Duration? { clients.first?.deadline.remaining }

    func serve(ready: [Int32], answer: (Request) -> JSON) {
        var ready = ready
        // Taking many at a time gets an honest client to the front of a crowd sooner.
        while ready.contains(listener.number), clients.count < 2 * Self.mostClients,
            let socket = UnixSocket.accept(from: listener)
        {
            clients.append(Client(socket))
            ready.append(socket.number)
        }

        for client in clients {
            let isDone = ready.contains(client.socket.number) && !Self.advance(client, answer: answer)
            if isDone || client.deadline.hasPassed { clients.removeAll { $0 === client } }

            while clients.reduce(0, { $0 + $1.size }) > 2 * Request.sizeLimit,
                let largest = clients.max(by: { $0.size < $1.size })
            {
                clients.removeAll { $0 === largest }
            }
        }
        clients = clients.suffix(Self.mostClients)
    }

    /// Does what can be done without waiting. Returns whether the client needs more.
    private static func advance(_ client: Client, answer: (Request) -> JSON) -> Bool {
        do {
            if client.reply == nil {
                while try client.request.read(from: client.socket) > 0 {
                    guard client.request.count <= Request.sizeLimit else { return false }
                }

                client.reply = (Request(bytes: client.request.bytes).map(answer) ?? refusal).bytes
            }

            while let reply = client.reply, client.sent < reply.count {
                client.sent += try client.socket.writeSome(reply, from: client.sent)
            }
            return false
        } catch {
            return error == .wouldBlock
        }
    }
}
