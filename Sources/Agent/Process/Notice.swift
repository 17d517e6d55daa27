import Game

/// What a desktop notification is about.
enum NoticeSubject: Hashable, Sendable {
    /// A GET that can still be collected.
    case get(Ticket)
    /// A GET that was caught face down, and can now be shown.
    case turnedOver(Ticket)
    case reminder
}

/// The agent's notifications. None of their text comes from a label, so none can be markup.
extension Notice<NoticeSubject> {
    static let reminder: Notice = Notice(
        about: .reminder, title: "checkem will soon stop showing GETs",
        body: "Open the vault once, for example with `checkem now`, and it goes on for another week.")

    init(announcing get: ShownGet, ticket: Ticket, until deadline: Moment) {
        let title = get.word.map { "\($0.capitalizedFirst) GET!!" + (get.isNew ? " A new card" : "") }
        let faceDown = "Face down. Collect it by \(TimeText.clock(deadline))."
        self.init(
            about: .get(ticket), title: title ?? LiveGet.unnamed, body: title == nil ? "" : get.face ?? faceDown,
            action: "Collect", expiry: deadline)
    }

    /// The notice for a catch that has been turned over. Nil while it is face down.
    init?(turningOver get: ShownGet, ticket: Ticket) {
        guard let word = get.word, let face = get.face else { return nil }
        self.init(
            about: .turnedOver(ticket), title: "You caught \(word)!" + (get.isNew ? " A new card" : ""), body: face)
    }
}

extension ShownGet {
    /// The digits and what they mean, or nil while the GET is face down.
    fileprivate var face: String? { digits.map { "\($0): \(remark ?? "")" } }
}
