import Support
import TestSupport
import Testing

@testable import Shell
@testable import TestKit

struct HistoryTests {
    static let lines = [
        ("next sexts quads trips", true), ("now mail bank shop work", true), ("code 'AmazonWebServices'", true),
        ("next --cuont 2", true), ("checkem list", true), (Sandbox.passphrase, false), ("# hunter2", false),
        ("code jbsw y3dp ehpk 3pxp", false), ("now # \(Samples.key)", false), ("next quads \(Samples.key)", false),
    ]

    @Test(arguments: lines)
    func aLineIsKeptUnlessItMayHoldASecret(line: String, isKept: Bool) throws {
        let machine = try Machine(accounts: ["Mail", "Bank", "Shop", "Work", "AmazonWebServices"].map { uri($0) })

        try machine.inShell { session in
            #expect(session.run("list") == .success)
            #expect(session.isFitForHistory(line) == isKept)
        }
    }

    @Test(arguments: ["zebra battery staple", "--zebra", "-zebra crossing"])
    func aPassphraseInPlaceOfACommandIsNotRepeated(line: String) throws {
        let outcome = try Machine().run("shell", input: line)

        #expect(outcome.failed(2, saying: "that is not a command"))
        #expect(!outcome.errors.contains(text: "zebra"))
    }

    @Test(.needs(.tmux))
    func linesThatRanReachTheNextShellThroughNoFile() throws {
        let desk = try Desk(agent: true)
        let first = try desk.shell()
        for line in ["list web prod", "show nothing here"] { try first.enter(line, expecting: "checkem>") }
        try first.type("", "C-d")

        let second = try desk.shell()
        try second.type("", "Up")
        try second.wait(forScreen: "checkem> list web prod")
        #expect(try desk.home.shell("grep -rlD skip 'list web' . | grep -v streams").output == "")
    }
}
