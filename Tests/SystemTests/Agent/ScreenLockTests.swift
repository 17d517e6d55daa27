import Support
import TestSupport
import Testing

@testable import TestKit

/// On two private buses, one of which has python3-dbusmock's logind.
@Suite(.serialized, .needs(.dbus, .dbusmock, .tmux))
struct ScreenLockTests {
    /// The setting reaches the agent with its schedule, from a helper of low priority, so `await` has to be patient.
    private static let preamble = """
        await() { for _ in {1..1000}; do eval "$1" >/dev/null 2>&1 && return; sleep 0.05; done; echo "never: $1"; }
        state() { checkem agent status --json | grep -o '"unlocked":[a-z]*' | cut -d: -f2; }
        logind() { dbus-send --system --print-reply --dest=org.freedesktop.login1 "$@" >/dev/null; }
        listening() {
          dbus-send "$1" --print-reply --dest=org.freedesktop.DBus /org/freedesktop/DBus \\
            org.freedesktop.DBus.Debug.Stats.GetAllMatchRules | grep "$2"
        }
        emit() {
          /usr/bin/python3 -c "import dbus
        logind = dbus.SystemBus().get_object('org.freedesktop.login1', '/org/freedesktop/login1')
        logind.EmitSignal('org.freedesktop.login1.Manager', 'PrepareForSleep', 'b', [$1], dbus_interface='org.freedesktop.DBus.Mock')"
        }
        hint() {
          /usr/bin/python3 -c "import dbus
        session = dbus.SystemBus().get_object('org.freedesktop.login1', '/org/freedesktop/login1/session/c1')
        session.Set('org.freedesktop.login1.Session', 'LockedHint', True, dbus_interface=dbus.PROPERTIES_IFACE)"
        }
        inhibitors() {
          dbus-send --system --print-reply --dest=org.freedesktop.login1 /org/freedesktop/login1 \\
            org.freedesktop.login1.Manager.ListInhibitors | grep -c '"delay"'
        }
        saver() { dbus-send --session --type=signal /ScreenSaver "org.$1.ScreenSaver.ActiveChanged" "boolean:$2"; }
        # Sends a signal, and waits until its bus has passed it on. The agent reads its buses before it answers `state`.
        delivered() {
          local before; before=$(grep -c boolean heard)
          "$@"; await "(( \\$(grep -c boolean heard) > $before ))"
        }

        { read -r DBUS_SYSTEM_BUS_ADDRESS; read -r bus; } < <(dbus-daemon --session --fork --print-address=1 --print-pid=1)
        [[ $DBUS_SYSTEM_BUS_ADDRESS == unix:* ]] || exit 1
        export DBUS_SYSTEM_BUS_ADDRESS CHECKEM_PASSPHRASE_COMMAND='cat ~/passphrase'
        /usr/bin/python3 -m dbusmock --template logind >/dev/null 2>&1 & mock=$!
        dbus-monitor --system member=PrepareForSleep >>heard & system=$!
        dbus-monitor --session member=ActiveChanged >>heard & session=$!
        trap 'checkem agent stop; kill $mock $system $session $bus' EXIT
        await '[[ $(grep -c member=NameLost heard) == 2 ]]'
        await 'logind /org/freedesktop/login1 org.freedesktop.DBus.Mock.AddSession string:c1 string:seat0 uint32:1000 string:ada boolean:true'

        checkem init --kdf-memory 19

        """

    private func run(_ script: String) throws -> Sandbox.Outcome {
        let home = try Sandbox(agent: true)
        try home.write("script", Self.preamble + script)
        return try home.shell("dbus-run-session bash script")
    }

    @Test func sleepALockedSessionAndAScreenSaverEachLockTheAgent() throws {
        let outcome = try run(
            """
            await 'listening --system PrepareForSleep && listening --session xfce'

            for event in 'emit True' 'logind /org/freedesktop/login1/session/c1 org.freedesktop.login1.Session.Lock' \\
                hint 'saver freedesktop true' 'saver gnome true'; do
              checkem unlock; delivered emit False; delivered saver gnome false; state
              $event; await '[[ $(state) == false ]]'
            done
            """)
        #expect(outcome.lines == ["true", "true", "true", "true", "true"], "\(outcome.errors)")
    }

    @Test func anOpenShellLocksTooAndOnlyWhileTheSettingIsOn() throws {
        let outcome = try run(
            """
            await 'listening --session xfce'; checkem unlock
            tmux -S tmux -f /dev/null new -d checkem; await "tmux -S tmux capture-pane -p | grep '^checkem>'"
            saver gnome true; await "tmux -S tmux capture-pane -p | grep '^(locked)'"
            await '[[ $(inhibitors) == 1 ]]'
            checkem settings set lock-with-screen off; await '[[ $(inhibitors) == 0 ]]'
            checkem unlock; delivered emit True; state; delivered saver gnome true; state
            """)
        #expect(outcome.lines == ["true", "true"], "\(outcome.errors)")
    }

    @Test func sleepWaitsUntilTheVaultIsLocked() throws {
        let outcome = try run(
            """
            for _ in first second; do
              await '[[ $(inhibitors) == 1 ]]'; checkem unlock
              emit True; await '[[ $(inhibitors) == 0 ]]'; state
              emit False
            done
            """)
        #expect(outcome.lines == ["false", "false"], "\(outcome.errors)")
    }

    @Test(.needs(.dunst, .xvfb))
    func withTheSettingOffANotificationIsFaceDownWhileTheScreenIsLocked() throws {
        let home = try Sandbox(agent: true)
        let get = try ComingGet()
        let script = """
            dunst -print >>shown 2>/dev/null & dunst=$!
            await 'listening --session xfce && dunstctl count'
            checkem shell <<<"settings off all calendar
            settings on quads
            settings set notify common
            settings set lock-with-screen off
            unlock" 2>/dev/null
            await '[[ $(inhibitors) == 0 ]]'; delivered saver gnome true
            checkem add - <<<'\(get.uri)' >/dev/null
            await "grep 'Face down' shown"; grep -c \(get.code) shown
            saver gnome false; await 'grep \(get.code) shown'; state
            kill $dunst
            """
        try home.write("script", Self.preamble + script)
        let outcome = try home.shell("xvfb-run -a dbus-run-session bash script")
        #expect(outcome.lines == ["0", "true"], "\(outcome.errors)")
    }
}
