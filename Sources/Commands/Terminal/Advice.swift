import Basics

/// Words that several commands share.
enum Advice {
    static let noAccounts: String = "There are no accounts yet. Try `checkem add` or `checkem import`."
    static let noOwnPatterns: String = "You have no patterns of your own. See `checkem help settings add`."
    static let noPatterns: String = "Every pattern is off. Try `checkem settings on rare ultra-rare`."

    static let notForUsers: Failure = .usage("checkem runs this command itself")
    static let firstRun: [String] = [
        "Tip: `checkem add` takes a site's key, URI or QR code, and `checkem import` another app's export.",
        "Tip: `checkem settings` chooses which numbers count as GETs, from quads to pi.",
        "Tip: `checkem next` says when one is coming. Be there, and `checkem collect` it.",
    ]
}
