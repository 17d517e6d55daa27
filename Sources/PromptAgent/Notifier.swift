import Basics
import Platform

/// Shows notices through the desktop's notification server, and hears of clicks on them.
///
/// Nothing here is an error: with no bus or no server, a notice is simply not seen.
package struct Notifier {
    /// A notice that is on the desktop now.
    private struct Shown {
        let notice: Notice
        let serial: UInt32
        /// A restarted server reuses ids, so an id means something only together with the server that gave it.
        var server: String?
        var id: UInt32?
    }

    private static let service: String = "org.freedesktop.Notifications"
    private static let mostRemembered: Int = 200

    private var bus: Bus?
    private var shown: [Shown] = []

    var interests: [Poll.Interest] { bus?.interest.map { [$0] } ?? [] }

    mutating func show(_ notice: Notice, busAddress: String?) {
        if bus?.address != busAddress || bus?.isConnected != true || bus?.isClogged == true {
            bus = busAddress.flatMap(Bus.init)
            shown = []
            bus?.call(
                Bus.daemon, "AddMatch", [.string("type='signal',interface='\(Self.service)',member='ActionInvoked'")])
        }

        // "default" is the action for a click on the notification itself.
        let actions = notice.claim == nil ? [] : ["default", "Collect"]
        let arguments = Self.arguments(title: notice.title, body: notice.body, actions: actions)
        guard let serial = bus?.call(Self.service, "Notify", arguments) else { return }
        shown = (shown + [Shown(notice: notice, serial: serial)]).suffix(Self.mostRemembered)
    }

    /// The notices that have been clicked since the last call.
    mutating func takeClicks() -> [Notice] {
        var clicked: [Notice] = []
        for message in bus?.receive() ?? [] {
            guard let id = message.number, !message.isError else { continue }

            if let index = shown.firstIndex(where: { $0.serial == message.answers }) {
                shown[index].server = message.sender
                shown[index].id = id
            } else if message.member == "ActionInvoked" {
                clicked += shown.filter { $0.server == message.sender && $0.id == id }.map(\.notice)
            }
        }

        if bus?.isConnected == false { bus = nil }
        return clicked
    }

    /// What the notification server calls itself. Nil unless one answers on the bus within two seconds.
    package static func serverName(busAddress: String) -> String? {
        call("GetServerInformation", [], busAddress: busAddress).map { $0.text ?? "" }
    }

    /// Shows one notification, for a command that is about to end. The text is never read as markup.
    package static func post(title: String, text: String, busAddress: String) {
        let body = text.replacingOccurrences(of: "&", with: "&amp;").replacingOccurrences(of: "<", with: "&lt;")
            .replacingOccurrences(of: ">", with: "&gt;")
        _ = call("Notify", arguments(title: title, body: body, actions: []), busAddress: busAddress)
    }

    private static func arguments(title: String, body: String, actions: [String]) -> [Bus.Value] {
        [
            .string("checkem"), .unsigned(0), .string(""), .string(title), .string(body), .strings(actions),
            .emptyDictionary, .signed(-1),
        ]
    }

    /// Nil unless a reply comes within two seconds.
    private static func call(_ method: String, _ arguments: [Bus.Value], busAddress: String) -> Bus.Message? {
        guard let bus = Bus(address: busAddress) else { return nil }

        let serial = bus.call(service, method, arguments)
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
