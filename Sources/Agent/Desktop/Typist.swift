/// A program that types into the focused window. It gets the code on standard input, since arguments are public.
package struct Typist {
    private var program: Program

    package var name: String { program.name }

    /// Why no program can type here, if none can. GNOME and KDE lack the Wayland protocol that wtype needs.
    package static func obstacle(on host: Host) -> String? {
        let desktops = host.variable("XDG_CURRENT_DESKTOP")?.uppercased().components(separatedBy: ":") ?? []
        guard host.variable("WAYLAND_DISPLAY") != nil, let name = desktops.first(where: ["GNOME", "KDE"].contains)
        else {
            return nil
        }
        return "\(name) on Wayland does not let wtype type the code"
    }

    /// Finds wtype under Wayland, and otherwise xdotool.
    /// Under Wayland, xdotool would report success and reach only X11 windows.
    package init(on host: Host) throws(Failure) {
        let isWayland = host.variable("WAYLAND_DISPLAY") != nil
        guard isWayland || host.variable("DISPLAY") != nil else {
            throw Failure("there is no display to type on", remedy: "run it in a desktop session, or use --print")
        }

        // The hotkey's modifiers may still be held down.
        let (name, arguments) = isWayland ? ("wtype", ["-"]) : ("xdotool", ["type", "--clearmodifiers", "--file", "-"])
        program = try Program(name, arguments, environment: host.environment, neededTo: "type a code", package: name)
        program.errors = .inherited(host.errors)
        program.timeLimit = .seconds(5)
        program.isDetached = true
        program.remedy = "check that it can type on your desktop; without --type, the code is copied"
    }

    package func type(_ text: String) throws {
        var program = program
        program.input = .bytes(SecretBytes(text.utf8))
        try program.requireSuccess(program.run().status)
    }
}
