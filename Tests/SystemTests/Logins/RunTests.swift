import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

@Suite(.needs(.tmux))
struct RunTests {
    private let home: Sandbox
    private let code: String

    init() throws {
        let account = uri("npm:ada", "&period=86400")
        code = try Account(uri: account).generator.code(at: FakeClock.now)?.text ?? ""
        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets()
        try home.checkem("add", "-", input: account)
        try home.checkem("unlock")
        try home.write("ask", #"for q; do read -rs -p "$q" a </dev/tty 2>/dev/tty; echo "got:$a."; done"#)
    }

    /// Starts a line in bash, and waits for some of its output.
    private func pane(running line: String, until text: String) throws -> Pane {
        let pane = try Pane.bash(in: home)
        try pane.type(line, "Enter")
        try pane.wait(for: text)
        return pane
    }

    @Test func theCommandKeepsAllThatItWasStartedWith() throws {
        try home.write(
            "facts",
            #"grep -E '^Sig(Ign|Blk)' /proc/self/status; ulimit -c; umask; cat <&7; printf %s "$1" "$LATIN" | od -An -c; cksum; echo oops >&2; exit 9"#
        )
        let outcomes = try ["", "checkem run --"].map { prefix in
            try home.shell(
                #"trap '' HUP; ulimit -Sc 5; seq 99999 | LATIN=$'\xe9' \#(prefix) bash facts $'a://\xff' 7<<<seven"#)
        }
        #expect(outcomes[1].output == outcomes[0].output)
        #expect(outcomes[1].errors == "oops\n")
        #expect(outcomes[1].status == 9)
    }

    @Test(arguments: [
        ("-- nonesuch", 127), ("-- ./ask", 126), ("npm true", 2), ("nobody -- true", 1),
        ("-- sh -c 'kill -USR1 $$'", 138),
    ])
    func theStatusSaysWhatHappened(words: String, status: Int) throws {
        #expect(try home.shell("checkem run \(words); exit").status == status)
    }

    @Test func aSignalReachesTheCommandAndItsChildrenOutliveIt() throws {
        let outcome = try home.shell(
            """
            checkem run -- sh -c 'trap "exit 5" TERM; touch ready; sleep 60 & wait' &
            until [ -e ready ]; do sleep 0.05; done; kill $!; wait $!; echo $?
            checkem run -- sh -c '{ sleep 0.5; echo later; } &' | cat
            """)
        #expect(outcome.lines == ["5", "later"])
    }

    @Test func theNamedAccountAnswersOnceAndThenNobodyCan() throws {
        let outcome = try home.shell("checkem run npm -- bash ask 'Enter OTP: ' 'Enter OTP: '")
        #expect(outcome.output == "got:\(code).\n")
        #expect(outcome.errors.occurrences(of: "npm:ada") == 1)
        #expect(outcome.failed(1, saying: "nobody is there"))
    }

    @Test func aPasswordGetsNoCodeUnlessThePromptIsTheUsersOwn() throws {
        let outcome = try home.shell("checkem run npm -- bash ask 'Password: '")
        #expect(outcome.output.isEmpty)
        #expect(outcome.failed(1, saying: #"asks "Password:""#))
        #expect(try home.shell("checkem run npm --prompt magic -- bash ask 'Magic word '").output == "got:\(code).\n")
    }

    @Test(arguments: ["", " | cat"])
    func onATerminalTheUserAnswersTheRest(pipe: String) throws {
        let pane = try pane(
            running: "checkem run npm -- bash ask Pass{word,}: 'OTP: ' 'OTP: '" + pipe, until: "Password:")
        try pane.type("hunter2", "Enter")
        try pane.wait(for: "got:hunter2.")
        try pane.type("", "Enter")
        try pane.wait(for: "Enter send")
        try pane.type("", "Escape")
        try eventually("the picker left") { !pane.screen.contains(text: "Enter send") }
        try pane.type("42", "Enter")
        try pane.wait(for: "got:42.")

        // What goes through the pipe may reach the screen before or after checkem's own line.
        #expect(pane.screen.occurrences(of: "checkem answered with npm:ada.\n") == 1)
        #expect(pane.screen.contains(text: "got:\(code)."))
        #expect(pane.screen.occurrences(of: "hunter2") == 1)
    }

    @Test func theScreenNeverChoosesAnAccount() throws {
        try home.checkem("edit", "npm", "--ssh", "ada@npm")
        let pane = try pane(running: "checkem run -- bash ask '(ada@npm) Verification code: '", until: "Enter send")
        #expect(!pane.screen.contains(text: "got:"))
        try pane.type("", "Enter")
        try pane.wait(for: "got:\(code).")
    }

    @Test func controlZAndControlCAndTheSizePassThrough() throws {
        try home.write(
            "job", "trap 'stty size' WINCH; echo ready$?; while :; do read -t 0.1 line && echo \"<$line>\"; done")
        let pane = try pane(running: "checkem run -- bash job", until: "ready0")
        try pane.type("", "C-z")
        try pane.wait(forLastLine: "[148]$")
        try pane.tmux("resize-window", "-t", pane.name, "-x", "90", "-y", "50")
        try pane.type("fg", "Enter")
        try pane.wait(for: "50 90")
        try pane.paste("back\n", marked: false)
        try pane.wait(for: "<back>")
        try pane.type("", "C-c")
        try pane.wait(forLastLine: "[130]$")
    }

    @Test func modesPassThroughBothWays() throws {
        let pane = try pane(
            running:
                "stty erase ^B; stty -g >1; checkem run -- stty -g >2; stty -g >3; checkem run -- stty tostop; stty; echo end$?",
            until: "end0")
        #expect(home.text("2") == home.text("1"))
        #expect(home.text("3") == home.text("1"))
        #expect(pane.screen.occurrences(of: "tostop") == 2)
    }

    @Test func inAPipelineLinesAreEchoedOnceAndANeighbourKeepsItsKeys() throws {
        let pane = try pane(
            running: "checkem run -- sh -c 'echo go$?; exec cat' | { stdbuf -oL tr a-z A-Z; }", until: "GO0")
        try pane.type("quiet", "Enter")
        try pane.wait(for: "QUIET")
        try pane.type("", "C-d")
        try pane.wait(forLastLine: "[0]$")
        #expect(pane.screen.contains(text: "GO0\nquiet\nQUIET\n"))

        try pane.type(
            "checkem run -- sh -c 'echo; exec sleep 60' | { read; read -n 1 -p key$? k </dev/tty; echo \"<$k>\"; }",
            "Enter")
        try pane.wait(for: "key0")
        try pane.type("q")
        try pane.wait(for: "<q>")
    }

    @Test(arguments: [
        "checkem run npm -- sh -c 'checkem lock && exec bash ask OTP:'",
        "checkem unlock --for 5s; checkem run npm -- sh -c 'while setsid -w checkem list; do sleep 1; done >&2; exec bash ask OTP:'",
        "checkem lock; checkem run --passphrase-file <(cat passphrase) npm -- sh -c 'checkem lock && exec bash ask OTP:'",
    ])
    func theKeyIsNotKeptPastALockOrTheTimeOut(script: String) throws {
        let outcome = try home.shell(script)
        #expect(outcome.output.isEmpty)
        #expect(outcome.status == 3, "\(outcome.errors)")
    }
}
