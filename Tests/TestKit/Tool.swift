import Support
import TestSupport
import Testing

/// A program or library that some tests use, by the name of its Debian package.
enum Tool: String {
    case age, direnv, dunst, faketime, fish, fzf, git, gpg, oathtool, rofi, rsync, strace, tmux, xclip, xdotool, xsel,
        zsh
    case bashCompletion = "bash-completion"
    case bsdtar = "libarchive-tools"
    case dbus
    case dbusmock = "python3-dbusmock"
    case imageMagick = "imagemagick"
    case keePassXC = "keepassxc"
    case kitty = "kitty-shell-integration"
    case pass = "pass-extension-otp"
    case pinentryCurses = "pinentry-curses"
    case pinentryFLTK = "pinentry-fltk"
    case procps
    case python = "python3"
    case pythonArgon2 = "python3-argon2"
    case pythonCryptography = "python3-cryptography"
    case pythonNaCl = "python3-nacl"
    case qemu = "qemu-user"
    case sshd = "openssh-server, libpam-google-authenticator and libpam-wrapper"
    case timeZones = "tzdata"
    case xvfb
    case zbar = "zbar-tools"

    /// A shell command that succeeds where the tool is installed.
    private var probe: String {
        switch self {
        case .bashCompletion: "test -e /usr/share/bash-completion/bash_completion"
        case .bsdtar: "command -v bsdtar"
        case .dbus: "command -v dbus-run-session"
        case .dbusmock: "/usr/bin/python3 -c 'import dbusmock'"
        case .imageMagick: "command -v convert"
        case .keePassXC: "command -v keepassxc-cli"
        case .kitty: "test -d /usr/lib/kitty/shell-integration"
        case .pass: "pass otp --help"
        case .procps: "command -v pgrep"
        case .pythonArgon2: "/usr/bin/python3 -c 'import argon2'"
        case .pythonCryptography: "/usr/bin/python3 -c 'import cryptography'"
        case .pythonNaCl: "/usr/bin/python3 -c 'import nacl'"
        case .qemu: "command -v qemu-x86_64"
        case .sshd: "ls /usr/sbin/sshd /usr/lib/*/libpam_wrapper.so /lib/*/security/pam_google_authenticator.so"
        case .timeZones: "test -e /usr/share/zoneinfo/Europe/Berlin"
        case .xvfb: "command -v xvfb-run"
        case .zbar: "command -v zbarimg"
        default: "command -v \(rawValue)"
        }
    }

    var isInstalled: Bool { (try? Sandbox().shell(probe).status) == 0 }
}

extension Trait where Self == ConditionTrait {
    /// Skips the test where a tool is missing. `make test` installs them all, so there it runs, and fails without one.
    static func needs(_ tools: Tool...) -> Self {
        .enabled(
            if: ThisProcess.environment["TESTS_NEED_TOOLS"] != nil || tools.allSatisfy(\.isInstalled),
            "it needs \(tools.map(\.rawValue).joined(separator: ", ")); `make test` installs what is missing")
    }
}
