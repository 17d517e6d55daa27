/// A program such as rofi or fzf, which is given the labels and prints the one that the user chose.
package struct OutsideMenu {
    /// The command line for `sh -c`. No label is ever part of it.
    private let command: String
    private let host: Host

    /// How long the menu may stay open. It waits for a person, but a hung one must not keep the vault open for ever.
    private static let timeout: Duration = .minutes(2)
    private static let outputLimit: Int = 1 << 16
    /// The exit statuses that `sh` gives for a program that cannot be run, or found.
    private static let statusesOfMissingProgram: ClosedRange<Int> = 126...127

    package init(command: String, host: Host) {
        self.command = command
        self.host = host
    }

    /// Runs the menu, and returns the line that it prints, or nil if the user cancels.
    /// `check` is called while it waits, and may end that by throwing.
    package func choose(among labels: [String], checking check: () throws -> Void) throws -> String? {
        let (output, status) = try run(giving: labels.map { $0 + "\n" }.joined(), checking: check)
        guard !Self.statusesOfMissingProgram.contains(status) else {
            throw Failure("the menu's program cannot be run", remedy: "install it, or check --menu for a typo")
        }

        let line = String(utf8: output).components(separatedBy: "\n")[0].trimmed
        return status == 0 ? line.nonEmpty : nil
    }

    private func run(giving labels: String, checking check: () throws -> Void) throws -> (SecretBytes, status: Int) {
        // With no terminal it is detached, so that all of it can be ended. It then has to find its own way back here.
        let script = #"cd -- "$1" 2>/dev/null; shift; "# + command
        var program = try Program.shell(script, [host.files.resolved(".")], environment: host.environment)
        program.input = .bytes(SecretBytes(labels.utf8))
        program.errors = .inherited(host.errors)
        program.isDetached = !host.isAttended
        program.timeLimit = Self.timeout
        program.clock = host.clock
        program.remedy = "check that the menu prints the chosen line and then ends"

        do { return try program.output(limit: Self.outputLimit, check: check) } catch is Program.TimedOut {
            throw Failure("the menu gave no answer in time, and was closed", remedy: program.remedy)
        }
    }
}
