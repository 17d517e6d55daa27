/// A desktop notification.
package struct Notice<Subject: Hashable & Sendable>: Equatable, Sendable {
    /// What tells it from the others, however its text changes.
    package let subject: Subject
    package let title: String
    package let body: String
    /// What a click is called, if it does anything.
    let action: String?
    /// Until when it stays on the screen. Nil leaves that to the server.
    package let expiry: Moment?

    package init(about subject: Subject, title: String, body: String, action: String? = nil, expiry: Moment? = nil) {
        self.subject = subject
        self.title = title
        self.body = body
        self.action = action
        self.expiry = expiry
    }
}

/// Keeps the desktop's notifications in step with a list, and hears of clicks on them.
///
/// Nothing here is an error: with no bus or no server, a notice is simply not seen.
package struct Notifier<Subject: Hashable & Sendable> {
    /// How far a notice has got.
    private enum Stage: Equatable {
        case sent(serial: UInt32)
        /// A restarted server reuses ids, so an id means nothing without the connection that gave it.
        case showing(server: String, id: UInt32)
        /// The user or the server has taken it away, and it is not to come back.
        case gone
    }

    private var bus: Bus?
    private var posted: [Subject: (notice: Notice<Subject>, stage: Stage)] = [:]

    package init() {}

    package var interests: [Poll.Interest] { bus?.interest.map { [$0] } ?? [] }

    /// Shows the notices that are new, rewrites those whose text has changed, and closes those that are left out.
    package mutating func show(only notices: [Notice<Subject>], at now: Moment, busAddress: String?) {
        for (subject, (_, stage)) in posted where !notices.contains(where: { $0.subject == subject }) {
            close(subject, at: stage)
        }

        for notice in notices where posted[notice.subject]?.notice != notice {
            switch posted[notice.subject]?.stage {
            case nil:
                connect(to: busAddress)
                post(notice, at: now, to: NotificationServer.service, replacing: 0)
            case .showing(let server, let id): post(notice, at: now, to: server, replacing: id)
            // The server's answer wakes the caller, which then comes here again.
            case .sent, .gone: continue
            }
        }
    }

    /// The subjects of the notices that have been clicked since the last call.
    package mutating func takeClicks() -> [Subject] {
        var clicked: [Subject] = []

        for message in bus?.receive() ?? [] {
            let stage = message.number.map { Stage.showing(server: message.sender, id: $0) }
            for (subject, (_, present)) in posted {
                if present == .sent(serial: message.answers) {
                    posted[subject]?.stage = message.isError ? .gone : stage ?? .gone
                } else if present == stage, message.member == "NotificationClosed" {
                    posted[subject]?.stage = .gone
                } else if present == stage, message.member == "ActionInvoked" {
                    clicked.append(subject)
                }
            }
        }

        if bus?.isConnected == false { disconnect() }
        return clicked
    }

    private mutating func post(_ notice: Notice<Subject>, at now: Moment, to server: String, replacing id: UInt32) {
        let arguments = NotificationServer.arguments(
            title: notice.title, body: notice.body, action: notice.action, replacing: id,
            lifetime: notice.expiry.map { $0 - now })
        let serial = bus?.call(NotificationServer.service, "Notify", arguments, destination: server)
        posted[notice.subject] = (notice, serial.map(Stage.sent) ?? .gone)
    }

    private mutating func close(_ subject: Subject, at stage: Stage) {
        if case .sent = stage { return }
        if case .showing(let server, let id) = stage {
            bus?.call(NotificationServer.service, "CloseNotification", [.unsigned(id)], destination: server)
        }
        posted[subject] = nil
    }

    private mutating func connect(to address: String?) {
        guard bus?.address != address || bus?.isClogged == true else { return }

        disconnect()
        bus = address.flatMap(Bus.init)
        bus?.call(Bus.daemon, "AddMatch", [.string("type='signal',interface='\(NotificationServer.service)'")])
    }

    private mutating func disconnect() {
        bus = nil
        posted = posted.mapValues { ($0.notice, .gone) }
    }
}
