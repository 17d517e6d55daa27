import Platform

/// Shows notices through the desktop's notification server, and hears of clicks on them.
///
/// Nothing here is an error: with no bus or no server, a notice is simply not seen.
package struct Notifier<Notice> {
    /// A notice that is on the desktop now.
    private struct Shown {
        let notice: Notice
        let serial: UInt32
        /// The server that gave `id`. A restarted server reuses ids, so an id means nothing by itself.
        var server: String?
        var id: UInt32?
    }

    private static var mostRemembered: Int { 200 }

    private var bus: Bus?
    private var shown: [Shown] = []

    package init() {}

    package var interests: [Poll.Interest] { bus?.interest.map { [$0] } ?? [] }

    /// Shows a notice. `action` is what a click is called, if it does anything.
    package mutating func show(_ notice: Notice, title: String, body: String, action: String?, busAddress: String?) {
        if bus?.address != busAddress || bus?.isConnected != true || bus?.isClogged == true {
            bus = busAddress.flatMap(Bus.init)
            shown = []
            bus?.call(
                Bus.daemon, "AddMatch",
                [.string("type='signal',interface='\(NotificationServer.service)',member='ActionInvoked'")])
        }

        // "default" is the action for a click on the notification itself.
        let actions = action.map { ["default", $0] } ?? []
        let arguments = NotificationServer.arguments(title: title, body: body, actions: actions)
        guard let serial = bus?.call(NotificationServer.service, "Notify", arguments) else { return }
        shown = (shown + [Shown(notice: notice, serial: serial)]).suffix(Self.mostRemembered)
    }

    /// The notices that have been clicked since the last call.
    package mutating func takeClicks() -> [Notice] {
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
}
