import Basics
import Platform

/// A program that types into the focused window. It gets the code on standard input, since arguments are public.
struct Typist {
    let name: String
    private let path: String
    private let arguments: [String]

    private static let timeout: Duration = .seconds(5)

    /// Why no program can type here, if none can. These desktops lack the Wayland protocol that wtype needs.
    static func obstacle(on host: Host) -> String? {
        let desktops = host.variable("XDG_CURRENT_DESKTOP")?.uppercased().components(separatedBy: ":") ?? []
        guard host.variable("WAYLAND_DISPLAY") != nil, let name = desktops.first(where: ["GNOME", "KDE"].contains)
        else {
            return nil
        }
        return "\(name) on Wayland does not let wtype type the code"
    }

    /// Under Wayland, xdotool would report success and reach only X11 windows.
    init(on host: Host) throws(Failure) {
        if host.variable("WAYLAND_DISPLAY") != nil {
            name = "wtype"
            arguments = ["-"]
        } else if host.variable("DISPLAY") != nil {
            name = "xdotool"
            // The hotkey's modifiers may still be held down.
            arguments = ["type", "--clearmodifiers", "--file", "-"]
        } else {
            throw Failure("there is no display to type on", remedy: "run it in a desktop session, or use --print")
        }

        guard let path = Subprocess.find(name, environment: host.environment) else {
            throw Failure("typing a code needs \(name)", remedy: "install the \(name) package")
        }
        self.path = host.files.resolved(path.folder) + "/" + name
    }

    func type(_ text: String, on host: Host) throws {
        let child = try Subprocess(
            path, arguments: arguments, environment: host.environment,
            descriptors: [try Subprocess.input(text.utf8), nil, host.errors], detached: true)

        let remedy = "check that it can type on your desktop; without --type, the code is copied"
        guard let status = try? child.wait(until: Deadline(in: Self.timeout)) else {
            throw Failure("\(name) timed out after \(DurationText.rough(Self.timeout))", remedy: remedy)
        }
        guard status == 0 else { throw Failure("\(name) failed with status \(status)", remedy: remedy) }
    }
}
