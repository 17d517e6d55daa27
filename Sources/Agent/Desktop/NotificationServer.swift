/// The desktop's notification server, for a command that is about to end, and so waits for each answer.
package struct NotificationServer {
    static let service: String = "org.freedesktop.Notifications"

    private let busAddress: String

    package init(busAddress: String) { self.busAddress = busAddress }

    /// The server's name, or nil unless one answers on the bus within two seconds.
    package var name: String? { call("GetServerInformation", []).map { $0.text ?? "" } }

    /// Shows a notification. The text is never read as markup.
    package func post(title: String, text: String) {
        let body = text.replacingOccurrences(of: "&", with: "&amp;").replacingOccurrences(of: "<", with: "&lt;")
            .replacingOccurrences(of: ">", with: "&gt;")
        _ = call("Notify", Self.arguments(title: title, body: body))
    }

    /// The arguments of `Notify`. With no `lifetime`, the server decides how long the notification stays.
    static func arguments(
        title: String, body: String, action: String? = nil, replacing id: UInt32 = 0, lifetime: Duration? = nil
    ) -> [Bus.Value] {
        // "default" is the action for a click on the notification itself.
        let actions = action.map { ["default", $0] } ?? []
        let timeout = lifetime.map { Int32(clamping: max(1, $0.wholeMilliseconds)) } ?? -1
        return [
            .string("checkem"), .unsigned(id), .string(""), .string(title), .string(body), .strings(actions),
            .emptyDictionary, .signed(timeout),
        ]
    }

    /// Calls a method of the server, and returns the reply. Nil for an error, or no reply within two seconds.
    private func call(_ method: String, _ arguments: [Bus.Value]) -> Bus.Message? {
        guard let bus = Bus(address: busAddress) else { return nil }

        let serial = bus.call(Self.service, method, arguments)
        let deadline = Deadline(in: .seconds(2))

        while !deadline.hasPassed {
            if let reply = bus.receive().first(where: { $0.answers == serial }) {
                return reply.isError ? nil : reply
            }
            guard bus.isConnected, let interest = bus.interest else { break }
            _ = Poll.wait([interest], for: deadline.remaining)
        }
        return nil
    }
}
