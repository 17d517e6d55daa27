/// A picture of the whole screen, from the desktop's own tool.
package enum Screenshot {
    /// A program that takes one.
    private struct Tool {
        let command: [String]
        let package: String
        /// Whether it takes the path of a file as its last argument, and cannot write to a pipe.
        var needsFile: Bool = false
    }

    private static let sizeLimit: Int = 32 << 20
    private static let gnome: Tool = Tool(
        command: ["gnome-screenshot", "--file"], package: "gnome-screenshot", needsFile: true)
    private static let kde: Tool = Tool(
        command: ["spectacle", "--background", "--nonotify", "--fullscreen", "--output"], package: "kde-spectacle",
        needsFile: true)
    private static let forWayland: [Tool] = [Tool(command: ["grim", "-"], package: "grim"), gnome, kde]
    private static let forX11: [Tool] = [
        Tool(command: ["maim", "--hidecursor"], package: "maim"),
        Tool(command: ["import", "-silent", "-window", "root", "png:-"], package: "imagemagick"),
        Tool(command: ["scrot", "--silent"], package: "scrot", needsFile: true), gnome, kde,
    ]

    /// Returns a PNG from the first tool that works.
    package static func take(on host: Host) throws -> [UInt8] {
        let isWayland = host.variable("WAYLAND_DISPLAY") != nil
        guard isWayland || host.variable("DISPLAY") != nil else {
            throw Failure(
                "there is no desktop here to read a QR code from", remedy: "give `checkem add` a screenshot, or the key"
            )
        }

        // Under Wayland, a tool for X11 sees only a black screen.
        let tools = isWayland ? forWayland : forX11
        let desktop = host.variable("XDG_CURRENT_DESKTOP")?.lowercased() ?? ""
        let best = desktop.contains(text: "kde") ? kde : desktop.contains(text: "gnome") && isWayland ? gnome : tools[0]
        var problem = "no program for screenshots is installed"

        for tool in tools {
            guard var program = Program(tool.command[0], Array(tool.command.dropFirst()), environment: host.environment)
            else { continue }
            program.timeLimit = .seconds(30)
            let picture =
                try tool.needsFile
                ? throughMemory(from: program, on: host) : Array(program.output(limit: sizeLimit).bytes)
            if !picture.isEmpty { return picture }
            problem = "\(program.name) could not take a picture of the screen"
        }
        throw Failure(problem, remedy: "install the \(best.package) package, or give `checkem add` a screenshot")
    }

    /// Has the tool write its file in a private folder that is in memory, and removes that again.
    private static func throughMemory(from tool: Program, on host: Host) throws -> [UInt8] {
        let folder =
            (host.variable("XDG_RUNTIME_DIR") ?? "/dev/shm") + "/checkem-" + BinaryText.hex.text(randomBytes(8))
        let path = folder + "/screen.png"
        try host.files.calls.makeFolder(folder)
        defer {
            try? host.files.removeIfPresent(path)
            host.files.removeEmptyFolder(folder)
        }

        var program = tool
        program.arguments.append(path)
        try Signals.catchingInterrupts { _ = try program.run() }
        return (try? host.files.read(path, limit: sizeLimit)) ?? []
    }
}
