/// Messages that several commands share.
enum Advice {
    static let noAccounts: String = "There are no accounts yet. Try `checkem add` or `checkem import`."
    static let noOwnPatterns: String = "You have no patterns of your own. See `checkem help settings add`."
    static let noPatterns: String = "Every pattern is off. Try `checkem settings on rare ultra-rare`."

    static let notForUsers: Failure = .usage("checkem runs this command itself")
    static let firstRun: [String] = [
        "To add an account, run `checkem add` and paste the site's key, or give it a screenshot of the QR code. `checkem import FILE` reads another app's export.",
        "Some codes, such as 777777, are GETs that you can collect. `checkem help gets` explains.",
        "To see them in your prompt, and get codes with Ctrl-O, run \"checkem hook bash --key ctrl-o --install\", or name zsh or fish.",
    ]
}
