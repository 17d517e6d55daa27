import Game
import Terminal

/// Prints the album in a form that is safe to show to anyone.
struct Share: Command {
    static let about: About = About(
        "share", topic: .gets, summary: "Print your album as a few lines for a chat",
        details: """
            It gives the score and rows of squares, and no account, code, time or pattern of your own. --last gives \
            the digits, pattern and odds of your latest catch, once no site would take the code.
            """,
        examples: ["share", "share --last"])

    @Option(.flag("last", "Share your latest catch instead")) private var wantsLast: Bool

    func run(_ call: Call) throws {
        let album = try call.session.open().contents.album
        let lines =
            try wantsLast
            ? lastCatch(in: album, call: call) : call.console.display.postcard(of: album, at: call.host.clock.now)
        if call.wantsJSON {
            call.console.print(json: [("text", .string(lines.joined(separator: "\n")))])
        } else {
            call.console.print(lines: lines.map { Styled($0) })
        }
    }

    private func lastCatch(in album: Album, call: Call) throws(Failure) -> [String] {
        let known = album.finds.compactMap { find in album.catalogue[find.pattern].map { (find: find, pattern: $0) } }
        guard let (find, pattern) = known.max(by: { $0.find.code.start < $1.find.code.start }) else {
            throw Failure("you have not collected a GET yet", remedy: "`checkem next` says when one comes")
        }

        let left = find.code.span.spentAt - call.host.clock.now
        guard left <= .zero else {
            throw Failure("a site might still take that code", remedy: "share it in \(DurationText.rough(left))")
        }
        return call.console.display.postcard(of: find, as: pattern)
    }
}
