import Formats
import Support
import TestSupport
import Testing

@testable import TestKit

/// With a real X server, session bus, notification server and clipboard helper.
@Suite(.serialized)
struct DesktopTests {
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = "cat ~/passphrase"
    }

    private func onDesktop(_ script: String) throws -> Sandbox.Outcome {
        let preamble = """
            await() { for _ in {1..200}; do eval "$1" >/dev/null 2>&1 && return; sleep 0.1; done; echo "never: $1"; }
            checkem init --kdf-memory 19

            """
        try home.write("script", preamble + script + "\ncheckem agent stop")
        return try home.shell("xvfb-run -a dbus-run-session bash script")
    }

    @Test(.needs(.dbus, .dunst, .xvfb))
    func aNotificationComesWhileLockedAndAClickCollects() throws {
        let outcome = try onDesktop(
            """
            serve() {
              dunst -print >>shown 2>/dev/null & server=$!
              await "dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep freedesktop.Notifications"
            }
            serve
            checkem doctor --json | grep -c 'a server answers.*middle click'
            checkem shell <<<"add '\(uri("Fernwood:ada", "&period=3"))'
            settings off all
            settings add anything ??????
            settings set notify common" >/dev/null
            await "grep 'Anything GET!!' shown"
            kill $server; wait $server; : >shown; serve
            await "grep 'Anything GET!!' shown"
            await "dunstctl action 0; checkem collection --json | grep anything"
            grep -c Fernwood shown
            checkem agent status --json | grep -c '"unlocked":false'
            kill $server
            """)
        #expect(outcome.lines == ["1", "0", "1"], "\(outcome.errors)")
        #expect(try !home.checkem("collection", "--json").rows.isEmpty)
    }

    @Test(.needs(.dbus, .dunst, .xvfb))
    func aLockedNotificationIsTurnedOverWhenItsCodeIsSpentAndGoesWithItsGrace() throws {
        let get = try ComingGet()
        let outcome = try onDesktop(
            """

            dunst -print >>shown 2>/dev/null & server=$!
            await "dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep freedesktop.Notifications"
            checkem shell <<<"settings off all calendar
            settings on quads
            settings set notify common
            settings set grace 12s
            add '\(get.uri)'" >/dev/null
            await "grep 'Face down' shown"; grep -c \(get.code) shown
            await "grep \(get.code) shown"; (( $(date +%s) >= \(get.end.unixSeconds + 8) )) && dunstctl count displayed
            await '[[ $(dunstctl count displayed) == 0 ]]'; (( $(date +%s) >= \(get.end.unixSeconds + 11) )) && echo gone
            kill $server
            """)
        #expect(outcome.lines == ["0", "1", "gone"], "\(outcome.errors)")
    }

    @Test func aMissingBusIsNoError() throws {
        home.environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=\(home.path)/no-bus"
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem(
            "shell", input: "add '\(uri("a", "&period=1"))'\nsettings add anything ??????\nsettings set notify common\n"
        )
        let agent = try home.settledAgent()
        var segments: Set<String> = []
        try eventually("the agent flagged three GETs, each with a notification to send") {
            segments.formUnion(try home.checkem("prompt").lines.filter { $0.contains(text: "GET until") })
            return segments.count >= 3
        }
        #expect(try home.settledAgent() == agent)
    }

    @Test(.needs(.dbus, .xclip, .xsel, .xvfb), arguments: ["xclip", "xsel"])
    func copyClearsOnlyItsOwnCode(helper: String) throws {
        let outcome = try onDesktop(
            """
            mkdir only; ln -s "$(command -v cat)" "$HOME/bin/checkem" only
            printf '#!/bin/sh\\necho $PPID >~/caller; exec %s "$@"' "$(command -v \(helper))" >only/\(helper); chmod +x only/\(helper)
            copy() { PATH=$HOME/only checkem copy a | cat; }
            paste() { xclip -selection clipboard -o; }
            checkem add - <<<'\(uri("a", type: "hotp", "&counter=1"))'
            checkem settings set clipboard-clear 2s
            copy; await '[[ $(paste) == 263420 ]]'
            await '[[ -z $(paste) ]]'
            copy; await '[[ -n $(paste) ]]'
            echo mine | xclip -selection clipboard >/dev/null 2>&1
            copier=$(<caller); await '[[ $(<caller) != $copier ]]'; await '! grep -v zombie /proc/$(<caller)/status | grep State'
            paste
            """)
        #expect(outcome.lines == ["mine"], "\(outcome.errors)")
    }

    @Test(.needs(.dbus, .xclip, .xvfb))
    func addReadsAPictureOrTextFromTheClipboardAndThenClearsIt() throws {
        try home.write("code.png", bytes: QRCode(uri("pictured")).png())
        let outcome = try onDesktop(
            """

            checkem settings set clipboard-clear 1s
            xclip -selection clipboard -t image/png code.png >/dev/null 2>&1; await 'checkem add --clipboard'
            await '[[ $(xclip -selection clipboard -t image/png -o | wc -c) == 0 ]]'
            echo '\(uri("written"))' | xclip -selection clipboard >/dev/null 2>&1; await 'checkem add --clipboard | grep written'
            await '[[ -z $(xclip -selection clipboard -o) ]]'
            """)
        #expect(outcome.lines == [])
        #expect(try home.checkem("list", "--json").column("account") == ["pictured", "written"])
    }

    @Test func aHungHelperTimesOut() throws {
        let home = try Machine(accounts: [uri("a")]).home
        try home.write("bin/wl-copy", "#!/bin/sh\nexec sleep 600\n")
        #expect(
            try home.shell("chmod +x bin/wl-copy; WAYLAND_DISPLAY=none checkem --passphrase-file passphrase copy a")
                .failed(1, saying: "timed out"))
    }

    @Test(.needs(.tmux), arguments: ["", "env -u TMUX"])
    func tmuxAndSSHReachTheTerminalsClipboard(prefix: String) throws {
        let home = try Machine(accounts: [uri("a", type: "hotp", "&counter=1")]).home
        let pane = try Pane.bash(in: home)
        if !prefix.isEmpty { try pane.tmux("set-option", "-s", "set-clipboard", "on") }
        try pane.type("\(prefix) checkem --passphrase-file passphrase copy a", "Enter")
        try eventually("tmux got the code") { try pane.tmux("list-buffers", "-F", "#{buffer_sample}") == "263420\n" }
    }

    @Test(.needs(.tmux))
    func aCodeLeavesTmuxsStackOfBuffersEvenFromUnderALaterCopy() throws {
        let home = try Machine(accounts: [uri("a", type: "hotp", "&counter=1")]).home
        try home.checkem("settings", "set", "clipboard-clear", "2s")
        let pane = try Pane.bash(in: home)
        try pane.enter(
            "checkem --passphrase-file passphrase copy a && tmux set-buffer mine; (exit 7)", expecting: "[7]$")
        try eventually("only the later copy was left") {
            try pane.tmux("list-buffers", "-F", "#{buffer_sample}") == "mine\n"
        }
    }

    @Test(.needs(.tmux), arguments: [("-r SSH_CONNECTION", "wl-copy"), ("SSH_CONNECTION there", "tmux")])
    func theFarDesktopIsPassedOverWhileTmuxIsAttachedOverSSH(change: String, helper: String) throws {
        let home = try Machine(accounts: [uri("a")]).home
        try home.write("bin/wl-copy", "#!/bin/sh\n")
        try home.shell("chmod +x bin/wl-copy")

        let pane = try Pane.bash(in: home)
        try pane.type(
            "tmux set-environment \(change); WAYLAND_DISPLAY=far checkem --passphrase-file passphrase copy a", "Enter")
        try pane.wait(for: "Copied the code for a with \(helper).")
    }

    @Test(.needs(.tmux))
    func aCodeSentToTheTerminalIsNotCalledCopiedAndTmuxIsMentionedOnce() throws {
        let pane = try Pane.bash(in: Machine(accounts: [uri("a")]).home, columns: 200)
        let copy = "env -u TMUX SSH_TTY=x checkem --passphrase-file passphrase copy a"
        try pane.enter("\(copy); \(copy); (exit 7)", expecting: "[7]$")

        let lines = pane.screen.components(separatedBy: "\n")
        #expect(lines.count { $0.hasPrefix("Sent the code for a to your terminal") } == 2)
        #expect(pane.screen.cut(at: "set-clipboard")?.after.contains(text: "set-clipboard") == false)
    }

    @Test(arguments: ["--sensitive", "--older"])
    func wlCopyIsToldThatACodeIsSensitiveIfItCanBe(listed: String) throws {
        let home = try Machine(accounts: [uri("a")]).home
        try home.write("bin/wl-copy", "#!/bin/sh\n[ $1 = --help ] && echo \(listed) || echo $* >~/arguments\n")
        try home.checkem("settings", "set", "clipboard-clear", "off")
        try home.shell("chmod +x bin/wl-copy; WAYLAND_DISPLAY=none checkem --passphrase-file passphrase copy a")

        #expect(home.text("arguments") == "--type text/plain" + (listed == "--older" ? "\n" : " --sensitive\n"))
    }
}
