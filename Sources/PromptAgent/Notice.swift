import Basics
import Game

/// The text of one desktop notification. None of it comes from a label, so none can be markup.
struct Notice: Equatable, Sendable {
    let title: String
    let body: String
    /// What a click collects, until `claimDeadline`.
    let claim: Claim?
    let claimDeadline: Moment

    static let reminder: Notice = Notice(
        title: "checkem will soon stop showing GETs",
        body: "Open the vault once, for example with `checkem now`, and it goes on for another week.", claim: nil,
        claimDeadline: .epoch)
}

extension Notice {
    init(announcing get: Schedule.Get, isNew: Bool, from schedule: Schedule) {
        let pattern = schedule.announcement(of: get)
        let title = "\(pattern.name.capitalizedFirst) GET!!" + (isNew ? " A new card" : "")
        self.init(
            title: schedule.isDiscreet ? LiveGet.unnamed : title,
            body: schedule.isDiscreet ? "" : "\(get.digits.padded(to: 6)): \(pattern.line)",
            claim: schedule.claim(to: get),
            claimDeadline: max(get.start, get.end + schedule.grace))
    }
}
