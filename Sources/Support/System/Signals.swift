import CPlatform
import Glibc
import Synchronization

/// Signals, turned into events that ordinary code looks at when it is ready.
package enum Signals {
    /// The signals that have arrived.
    package struct Events: OptionSet, Sendable {
        package let rawValue: Int32
        package init(rawValue: Int32) { self.rawValue = rawValue }

        package static let interrupted: Events = Events(rawValue: Int32(CK_INTERRUPTED))
        package static let resized: Events = Events(rawValue: Int32(CK_RESIZED))
        package static let resumed: Events = Events(rawValue: Int32(CK_RESUMED))
        package static let terminated: Events = Events(rawValue: Int32(CK_TERMINATED))
    }

    private static let interruptCatchers: Mutex<Int> = Mutex(0)

    /// A descriptor that becomes readable once an event has arrived.
    package static let descriptor: Descriptor = Descriptor(borrowing: ck_event_descriptor())

    package static var isInterrupted: Bool { Events(rawValue: ck_pending_events()).contains(.interrupted) }

    /// Acts as a caught Ctrl-C does. Any thread may call it.
    package static func interrupt() { ck_interrupt() }

    /// Returns and clears those of `events` that have arrived.
    @discardableResult
    package static func take(_ events: Events) -> Events { Events(rawValue: ck_take_events(events.rawValue)) }

    /// While `body` runs, Ctrl-C is an event rather than the end of the process.
    package static func catchingInterrupts<Value>(_ body: () throws -> Value) rethrows -> Value {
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

    /// Turns SIGTERM and SIGHUP into the event `terminated` from now on.
    package static func catchTermination() {
        for number in [SIGTERM, SIGHUP] { ck_catch_signal(number, true) }
    }
}
