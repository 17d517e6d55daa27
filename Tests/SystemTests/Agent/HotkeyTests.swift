import Support
import TestSupport
import Testing

@testable import TestKit

/// `pick` with no terminal: with real rofi, pinentry, xdotool and dunst, and with helpers that go wrong.
@Suite(.serialized)
struct HotkeyTests {
    private let home: Sandbox

    init() throws {
        home = try Machine(accounts: [uri("Fern:ada", key: "MFRGG"), uri("Token:bo", type: "hotp", "&counter=1")]).home
        try home.checkem("passwd", "--new-passphrase-file", home.write("next", "100% sure"))
        try home.write("passphrase", "100% sure")
    }

    private func helper(_ name: String, _ script: String) throws {
        try home.write("bin/" + name, "#!/bin/sh\n" + script)
        try home.shell("chmod +x bin/\(name)")
    }

    @Test(.needs(.dbus, .dunst, .pinentryFLTK, .rofi, .xdotool, .xvfb))
    func pinentryUnlocksRofiChoosesAndXdotoolTypes() throws {
        try home.write(
            "script",
            """
            await() { for _ in {1..300}; do eval "$1" >/dev/null 2>&1 && return; sleep 0.1; done; echo "never: $1"; }
            answer() { await "xdotool search --onlyvisible --name '^checkem$' windowfocus --sync"; sleep 0.5; xdotool type "$1"; xdotool key Return; }
            dunst -print >shown 2>/dev/null & server=$!
            await "dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep freedesktop.Notifications"

            # The menu leaves a second rofi open, to stand for the site's form.
            cat >menu <<'END'
            rofi -dmenu -i -p first -pid first.pid
            rofi -dmenu -p form -pid form.pid </dev/null >typed 2>/dev/null &
            until xdotool search --onlyvisible --name 'rofi - form' >/dev/null; do sleep 0.1; done; sleep 0.5
            END
            checkem pick --type --menu 'sh menu' & picking=$!
            answer '100% sure'
            await "xdotool search --onlyvisible --name 'rofi - first'"; sleep 0.5; xdotool type TOK; sleep 0.5; xdotool key Return
            wait $picking; echo $?
            xdotool key Return; await 'test -s typed'; cat typed
            await "grep 'Typed the code' shown"; grep -c Token shown

            checkem pick --passphrase-file passphrase --menu 'echo "<b>none"'; echo $?
            await "grep 'no code for you' shown"; grep -c '&lt;b&gt;none' shown | tr -s 1-9 y
            kill $server
            """)
        try helper("pinentry", "exec pinentry-fltk")

        let outcome = try home.shell("xvfb-run -a dbus-run-session bash script")
        #expect(outcome.lines == ["0", "263420", "0", "1", "y"], "\(outcome.errors)")
    }

    @Test func otherCommandsUsePinentryOnlyWhenItIsNamed() throws {
        try helper(
            "pinentry", #"echo OK; if grep -q SETERROR; then echo 'D 100%25 sure'; else echo 'D wrong'; fi; echo OK"#)

        #expect(try home.shell("checkem code token").status == 3)
        #expect(try home.shell("CHECKEM_PINENTRY=pinentry checkem code token").output == "263420\n")
    }

    @Test(arguments: [
        ("absent", "", "cannot be run"), ("stand-in", "exec sleep 600", "no answer in time"),
        ("stand-in", "echo hello", "is not a pinentry"),
        ("stand-in", "echo OK; echo 'ERR 83886179 Operation cancelled'", "Operation cancelled"),
    ])
    func aPinentryThatGivesNothingIsStatus3(name: String, script: String, cause: String) throws {
        try helper("stand-in", script)
        #expect(
            try home.shell("CHECKEM_PINENTRY=\(name) checkem pick --print --menu 'head -1'").failed(3, saying: cause))
    }

    @Test func wtypeGetsTheCodeOnItsInputAndItsFaultsAreNamed() throws {
        let pick =
            "PATH=$HOME/bin WAYLAND_DISPLAY=w checkem --passphrase-file passphrase pick --type --menu 'echo token'"
        #expect(try home.shell(pick).failed(1, saying: "install the wtype package"))

        try helper("wtype", #"echo "$@" >~/typed; /bin/cat >>~/typed"#)
        #expect(try home.shell(pick).status == 0)
        #expect(home.text("typed") == "-\n263420")

        try helper("wtype", "exec /bin/sleep 600")
        #expect(try home.shell(pick).failed(1, saying: "wtype timed out"))
    }

    @Test(arguments: ["ubuntu:GNOME", "KDE", "other"])
    func whereWtypeCannotWorkTheCodeIsCopied(desktop: String) throws {
        try helper("wtype", "exit 1")
        try helper("wl-copy", #"[ "$1" = --help ] || /bin/cat >~/copied"#)
        let outcome = try home.shell(
            """
            PATH=$HOME/bin WAYLAND_DISPLAY=w XDG_CURRENT_DESKTOP=\(desktop) \\
              checkem --passphrase-file passphrase pick --type --menu 'echo token'
            """)
        #expect(outcome.failed(0, saying: "is copied instead"))
        #expect(home.text("copied") == "263420")
    }
}
