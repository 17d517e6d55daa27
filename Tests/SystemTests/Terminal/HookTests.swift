import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit

@Suite(.needs(.fish, .tmux, .zsh))
struct HookTests {
    /// Each gives a prompt that shows the statuses of a whole pipeline.
    private static let setups: [(shell: String, setup: String)] = [
        (
            "bash --norc",
            #"set -u; PS1='[$?|${PIPESTATUS[*]}]> '; eval "$(checkem hook bash)"; eval "$(checkem hook bash)""#
        ),
        (
            "bash --norc",
            #"PROMPT_COMMAND=(: :); eval "$(checkem hook bash)"; t() { PS1='[$?|${PIPESTATUS[*]}]> '; }; PROMPT_COMMAND+=(t)"#
        ),
        // As in bash 5.0, a here-string is then a read-only file, which only root's capabilities could write to.
        (
            (getuid() == 0 ? "setpriv --bounding-set -dac_override " : "") + "bash --norc",
            #"BASH_COMPAT=50; PROMPT_COMMAND=:; PS1='[$?|${PIPESTATUS[*]}]> '; eval "$(checkem hook bash)""#
        ),
        ("bash --norc", #"eval "$(checkem hook bash)"; t() { PS1='[$?|${PIPESTATUS[*]}]> '; }; PROMPT_COMMAND=t"#),
        (
            "zsh -f",
            #"set -u; setopt promptsubst; PROMPT='[%?|$pipestatus]> '; eval "$(checkem hook zsh)"; eval "$(checkem hook zsh)""#
        ),
        (
            "zsh -f",
            #"setopt promptsubst ksharrays; eval "$(checkem hook zsh)"; t() { PROMPT='[%?|${pipestatus[*]}]> ' }; precmd_functions+=(t)"#
        ),
        (
            "fish -N",
            #"function fish_prompt; echo -n "[$status|$pipestatus]> "; end; checkem hook fish | source; checkem hook fish | source"#
        ),
    ]

    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets(except: "quads")
    }

    private var liveFile: String {
        get throws { try home.shell(#"eval "$(checkem hook bash)"; echo "$__checkem_file""#).output.trimmed }
    }

    @Test func theSegmentComesAndGoesAndKeepsTheStatuses() throws {
        let panes = try Self.setups.map { shell, setup in
            let pane = try Pane(shell, in: home, columns: 200)
            try pane.type(setup, "Enter")
            try pane.enter("false | true", expecting: "[0|1 0]>")
            return pane
        }
        let file = try liveFile
        let now = FakeClock.now.unixSeconds
        try home.write(
            file,
            "quints \(now) \(now + 600) \(TimeText.rfc3339(Moment(unixSeconds: now + 600)).dropFirst(11).dropLast()) new 166\n"
        )
        let segment = try home.checkem("prompt").output.trimmed
        #expect(segment.hasPrefix("quints GET until "))
        #expect(segment.hasSuffix(", new card"))
        for pane in panes { try pane.enter("true | false", expecting: "[\(segment)] [1|0 1]>") }
        let graceEnd = TimeText.rfc3339(Moment(unixSeconds: now + 600)).dropFirst(11).dropLast()
        try home.write(file, "rare \(now) \(now + 600) \(graceEnd) grace 166\n")
        let waiting = "rare GET, collect by \(graceEnd.prefix(5))"
        #expect(try home.checkem("prompt").output.trimmed == waiting)
        for pane in panes { try pane.enter("true | true", expecting: "[\(waiting)] [0|0 0]>") }

        // As a killed agent would leave it.
        try home.write(file, "quints \(now - 30) \(now) 00:00:00\n")
        for pane in panes { try pane.enter("false | false", expecting: "[1|1 1]>") }
        #expect(try home.checkem("prompt").output.isEmpty)
    }

    @Test(arguments: ["bash --norc", "zsh -f", "fish -N"])
    func theSegmentHasTheColourOfItsRarity(shell: String) throws {
        let pane = try Pane("env COLORTERM= fish_term24bit=0 " + shell, in: home)
        try home.write(liveFile, "pi 1 99999999999 00:00:00 live 163\n")
        try pane.type(Self.plainSetup(for: shell), "Enter")
        try pane.wait(for: "[pi GET until")

        let screen = try pane.tmux("capture-pane", "-p", "-e", "-t", pane.name)
        #expect(["38;5;163m[pi", "38;2;215;0;175m[pi"].contains(where: screen.contains(text:)), "\(screen)")
    }

    @Test func fishDropsAnEndedGetWhenItRedraws() throws {
        let pane = try Pane("fish -N", in: home)
        let file = try liveFile
        try home.write(file, "pi 1 99999999999 00:00:00 live 163\n")
        try pane.enter(Self.plainSetup(for: "fish"), expecting: "[pi GET until 00:00:00] >")

        try home.write(file, "")
        try pane.type("", "C-l")
        try pane.wait(forScreen: ">")
    }

    @Test(arguments: ["collect", "code fern"])
    func theVeryNextPromptAfterCollectingIsQuiet(command: String) throws {
        try home.checkem("add", "-", input: uri("Fern", "&period=86400"))
        try home.checkem("settings", "add", "anything", "??????")
        try eventually("the GET is flagged") { try !home.checkem("prompt").output.isEmpty }

        let script = #"eval "$(checkem hook bash)"; checkem --passphrase-file passphrase \#(command) >/dev/null"#
        #expect(try home.shell(script + #" && checkem_refresh && echo "<$CHECKEM_PROMPT>""#).output == "<>\n")
    }

    @Test(arguments: ["bash --norc", "zsh -f", "fish -N"], ["checkem agent stop", "kill -9 $1"])
    func withNoAgentOnlyTheFirstPromptSaysThatGetsArePaused(shell: String, ending: String) throws {
        let agent = try home.settledAgent()
        try home.shell(ending, [String(agent)])
        try eventually("the agent has gone") {
            try home.checkem("prompt").status == 0 && home.shell("checkem agent").status == 1
        }

        let setup = Self.plainSetup(for: shell)
        let pane = try Pane(shell, in: home)
        try pane.enter(setup, expecting: "[run checkem to see GETs here] >")
        try pane.enter(setup, expecting: ">")

        try Pane("env CHECKEM_AGENT=off " + shell, in: home).enter(setup, expecting: ">")
        try Pane("env CHECKEM_VAULT=none " + shell, in: home).enter(setup, expecting: ">")
    }

    private static func plainSetup(for shell: String) -> String {
        let name = shell.prefix { $0 != " " }
        return name == "fish"
            ? "function fish_prompt; echo -n '> '; end; checkem hook fish | source"
            : #"PS1='> '; eval "$(checkem hook \#(name))""#
    }

    @Test func inZshItNeedsNoKeyPressAndLeavesTheLineAlone() throws {
        let pane = try Pane("zsh -f", in: home)
        try pane.enter(#"PROMPT='%?> '; eval "$(checkem hook zsh)"; false | true"#, expecting: "0>")
        try pane.type("echo half $pipestatus")
        let get = try ComingGet()
        try home.checkem("add", "-", input: get.uri)
        try pane.wait(
            forLastLine:
                "[quads GET until \(TimeText.rfc3339(get.end).dropFirst(11).dropLast()), new card] 0> echo half $pipestatus"
        )
        #expect(FakeClock.now >= get.start)
        #expect(try !home.text(liveFile).contains(text: get.code))
        let graceEnd = TimeText.rfc3339(get.end.plus(300)).dropFirst(11).prefix(5)
        try pane.wait(forLastLine: "[quads GET, collect by \(graceEnd)] 0> echo half $pipestatus")
        try home.checkem("collect")
        try pane.wait(forLastLine: "0> echo half $pipestatus")
        try pane.type(" done", "Enter")
        try pane.wait(for: "half 1 0 done")
    }

    @Test(arguments: ["bash", "zsh", "fish"])
    func aTamperedFileShowsAndRunsNothing(shell: String) throws {
        let load = shell == "fish" ? "checkem hook fish | source" : #"eval "$(checkem hook \#(shell))""#
        let file = try liveFile
        let now = FakeClock.now.unixSeconds
        let read = { try home.shell(#"\#(shell) -c "$1""#, [load + #"; checkem_refresh; echo "<$CHECKEM_PROMPT>""#]) }
        let good = "pi \(now) \(now + 600) 00:00:00\n"
        try home.write(file, good)
        #expect(try read().output.hasPrefix("<pi GET until"))
        let lines = [
            "pi a[$(touch${IFS}ran)] \(now + 600) 00:00:00", "$(touch${IFS}ran) \(now) \(now + 600) 00:00:00",
            "%F{red} \(now) \(now + 600) 00:00:00",
            "pi \(now + 300) \(now + 600) 00:00:00", "pi 08 09 00:00:00", "pi 1 99999999999999999999999 00:00:00", "pi",
            "",
        ]
        let harms =
            lines.map { "echo '\($0)' >\(file)" } + ["mkfifo \(file)", "printf '\(good)' >real; ln -s ~/real \(file)"]
        for harm in harms + (ThisProcess.user == 0 ? ["printf '\(good)' >\(file); chown 65534 \(file)"] : []) {
            try home.shell("rm \(file); \(harm)")
            let outcome = try read()
            #expect(try outcome.output + outcome.errors + home.checkem("prompt").output == "<>\n", "\(harm)")
        }
        #expect(FileSystem().status(home.path + "/ran") == nil)
    }

    @Test(.needs(.strace), arguments: ["bash", "zsh", "fish"])
    func theHookStartsNoProcess(shell: String) throws {
        try home.write(liveFile, "pi 1 99999999999 00:00:00\n")
        try home.write("hook", home.checkem("hook", shell).output + "__checkem_prompt; echo $CHECKEM_PROMPT\n")
        let flags = ["bash": "--norc", "zsh": "-f"][shell] ?? "-N"
        #expect(
            try home.shell("strace -f -qq -e trace=process -o trace \(shell) \(flags) hook").output.hasPrefix("pi GET"))
        let calls = home.text("trace").components(separatedBy: "\n")
        #expect(calls.count { $0.contains(text: "execve(") } == 1)
        #expect(!calls.contains { $0.contains(text: "fork(") || $0.contains(text: "SIGCHLD") })
    }

    @Test(arguments: ["bash --norc", "zsh -f", "fish -N"])
    func autoOffLeavesThePromptAlone(shell: String) throws {
        try home.write(liveFile, "pi 1 99999999999 00:00:00\n")
        let setup = Self.plainSetup(for: shell)
        let pane = try Pane("env CHECKEM_PROMPT_AUTO=0 " + shell, in: home)

        try pane.enter(setup, expecting: ">")
        try pane.type(#"echo "<$CHECKEM_PROMPT>""#, "Enter")
        try pane.wait(for: "<pi GET until")
        try pane.wait(forLastLine: ">")
    }
}
