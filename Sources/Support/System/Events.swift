import CPlatform
import Glibc

/// A descriptor that becomes readable at a set time, so that waiting costs nothing.
package struct Alarm {
    /// The clock that an alarm follows.
    package enum Kind {
        /// Follows `TimeSource.sinceEpoch`, and also rings when the clock is set.
        case wallTime
        /// Follows `TimeSource.uptime`.
        case uptime
    }

    package let descriptor: Descriptor
    private let kind: Kind

    package init(_ kind: Kind) throws(SystemError) {
        let clock = kind == .wallTime ? CLOCK_REALTIME : CLOCK_BOOTTIME
        descriptor = Descriptor(owning: try checked { timerfd_create(clock, Int32(TFD_CLOEXEC | TFD_NONBLOCK)) })
        self.kind = kind
    }

    /// Silences the alarm, and sets it again unless `reading` is nil. `reading` is the time since its clock's start.
    package func set(to reading: Duration?) {
        _ = try? descriptor.read(atMost: 8)
        let time = reading.map { max(1, $0.wholeMilliseconds) } ?? 0
        var setting = itimerspec(
            it_interval: timespec(), it_value: timespec(tv_sec: time / 1000, tv_nsec: time % 1000 * 1_000_000))
        let flags = TFD_TIMER_ABSTIME | (kind == .wallTime ? TFD_TIMER_CANCEL_ON_SET : 0)
        timerfd_settime(descriptor.number, Int32(flags), &setting, nil)
    }
}

/// A descriptor that becomes readable when something happens to a file or folder.
package struct ChangeWatch: Sendable {
    package let descriptor: Descriptor

    package init() throws(SystemError) {
        descriptor = Descriptor(owning: try checked { inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)) })
    }

    /// Watches for the folder, or something in it, to be removed or renamed.
    package init(removalsIn folder: String) throws(SystemError) {
        try self.init()
        try add(folder, events: IN_DELETE | IN_MOVED_FROM | IN_DELETE_SELF | IN_MOVE_SELF)
    }

    /// Watches for the file to be changed, removed or renamed.
    package func add(file: String) throws(SystemError) { try add(file, events: IN_MODIFY | IN_ATTRIB | IN_MOVE_SELF) }

    /// Watches for a file to be renamed into the folder, which is how files are replaced.
    package func add(replacementsIn folder: String) throws(SystemError) {
        try add(folder, events: IN_MOVED_TO | IN_MOVE_SELF)
    }

    private func add(_ path: String, events: Int32) throws(SystemError) {
        try checked { inotify_add_watch(descriptor.number, path, UInt32(events)) }
    }

    package func acknowledge() { _ = try? descriptor.read(atMost: 4096) }
}
