import CPlatform
import Glibc

/// What the running program can learn or change about itself.
package enum ThisProcess {
    package static var id: Int { Int(getpid()) }
    package static var user: Int { Int(geteuid()) }
    package static var coreCount: Int { Int(ck_core_count()) }

    /// A path to the running program that works even after an upgrade has replaced its file.
    package static let executable: String = "/proc/self/exe"

    /// The program's name and arguments as bytes, since a file's name need not be UTF-8.
    static let rawArguments: [[UInt8]] = {
        var arguments: [[UInt8]] = []
        while let argument = ck_arguments()[arguments.count] {
            arguments.append(Array(UnsafeRawBufferPointer(start: argument, count: strlen(argument))))
        }
        return arguments
    }()

    /// The name that the program was started by.
    package static var name: String { String(utf8: rawArguments.first ?? []) }

    /// Returns the arguments after the program's name, and wipes from the process list those that are `secret`.
    package static func takeArguments(wiping isSecret: (String) -> Bool) -> [String] {
        let arguments = rawArguments.map { String(utf8: $0) }
        for (index, text) in arguments.enumerated().dropFirst() where isSecret(text) {
            ck_arguments()[index]?.update(repeating: CChar(UInt8(ascii: "*")), count: rawArguments[index].count)
        }
        return Array(arguments.dropFirst())
    }

    package static var environment: [String: String] {
        var variables: [String: String] = [:]
        var cursor = environ

        while let entry = cursor.pointee {
            if let (name, value) = String(cString: entry).cut(at: "=") { variables[name] = value }
            cursor += 1
        }
        return variables
    }

    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, 255)
        return String(cText: name)
    }

    /// Makes the process fit to hold secrets. Call it first.
    package static func harden() {
        ck_forbid_dumps()
        // Otherwise the vault could be opened as descriptor 1, and have results printed into it. Printing still fails.
        for number in Int32(0)...2 where fcntl(number, F_GETFD) == -1 {
            _ = open("/dev/null", number == STDOUT_FILENO ? O_RDONLY : O_RDWR)
        }

        // Both then come back as errors from `write`, which callers can report.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        tzset()
    }

    /// Sets the name that `ps` and `top` show.
    package static func setName(_ name: String) { ck_set_name(name) }

    /// Lowers this process's priority, to give way to the user's own programs.
    package static func lowerPriority() { _ = nice(10) }

    package static func exit(_ status: ExitStatus) -> Never {
        if status == .interrupted {
            // A calling script stops only if we really die of the signal.
            signal(SIGINT, SIG_DFL)
            raise(SIGINT)
        }
        _exit(status.rawValue)
    }
}
