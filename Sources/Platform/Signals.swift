import CPlatform
import Glibc
import Synchronization

/// Signals, turned into events that ordinary code looks at when it is ready.
public enum Signals {
    public struct Events: OptionSet, Sendable {
        public let rawValue: Int32
        public init(rawValue: Int32) { self.rawValue = rawValue }

        public static let interrupted: Events = Events(rawValue: Int32(CK_INTERRUPTED))
        public static let resized: Events = Events(rawValue: Int32(CK_RESIZED))
        public static let resumed: Events = Events(rawValue: Int32(CK_RESUMED))
        public static let terminated: Events = Events(rawValue: Int32(CK_TERMINATED))
    }

    private static let interruptCatchers: Mutex<Int> = Mutex(0)

    /// Readable once an event has arrived.
    public static let descriptor: Descriptor = Descriptor(borrowing: ck_event_descriptor())

    public static var isInterrupted: Bool { Events(rawValue: ck_pending_events()).contains(.interrupted) }

    /// Acts as a caught Ctrl-C does. Any thread may call it.
    public static func interrupt() { ck_interrupt() }

    /// Returns and clears those of `events` that have arrived.
    @discardableResult
    public static func take(_ events: Events) -> Events { Events(rawValue: ck_take_events(events.rawValue)) }

    /// While `body` runs, Ctrl-C is an event rather than the end of the process.
    public static func catchingInterrupts<Value>(_ body: () throws -> Value) rethrows -> Value {
        interruptCatchers.withLock {
            if $0 == 0 { ck_catch_signal(SIGINT, true) }
            $0 += 1
        }
        defer {
            interruptCatchers.withLock {
                $0 -= 1
                if $0 == 0 { ck_catch_signal(SIGINT, false) }
            }
        }
        return try body()
    }

    /// From now on, a request to end the process is the event `terminated`.
    public static func catchTermination() {
        for number in [SIGTERM, SIGHUP] { ck_catch_signal(number, true) }
    }
}
