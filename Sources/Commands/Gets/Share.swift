import Terminal

/// Prints the album in a form that is safe to show to anyone.
struct Share: Command {
    static let about: About = About(
        "share", topic: .gets, summary: "Print your album as a few lines for a chat",
        details: "It gives the score and a grid of squares, and no account, code, time or pattern of your own.",
        examples: ["share"])

    func run(_ call: Call) throws {
        let album = try call.session.open().contents.album
        let lines = call.console.display.postcard(of: album)

        if call.wantsJSON {
            call.console.print(json: [("text", .string(lines.joined(separator: "\n")))])
        } else {
            call.console.print(lines: lines.map { Styled($0) })
        }
    }
}
