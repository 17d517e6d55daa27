import CPlatform
import Glibc

/// The process that started this one.
package struct ParentProcess {
    private let id: Int32 = getppid()

    package init() {}

    package var name: String? {
        (try? FileSystem().read("/proc/\(id)/comm", limit: 64)).map { String(utf8: $0).trimmed }
    }

    /// A path to its program.
    package var executable: String { "/proc/\(id)/exe" }

    /// Has this process end when its parent does.
    package func tieToIt() { ck_end_with_parent() }

    /// Ends the parent, and returns only once it has gone.
    package func end() {
        for number in [SIGTERM, SIGKILL] where getppid() == id {
            kill(id, number)
            let deadline = Deadline(in: .seconds(1))
            while getppid() == id, !deadline.hasPassed { SystemClock().sleep(for: .milliseconds(2)) }
        }
    }
}
