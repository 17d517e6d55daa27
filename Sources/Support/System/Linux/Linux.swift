import CPlatform
import Glibc

/// The calls and paths that only Linux has, except the events in LinuxEvents.swift.
package enum Linux {
    // MARK: This process

    /// A path to the running program that works even after an upgrade has replaced its file.
    static let executablePath: String = "/proc/self/exe"
    static let workingFolderPath: String = "/proc/self/cwd"
    /// A file that holds the name of the program which started this one.
    static var parentNamePath: String { "/proc/\(getppid())/comm" }

    static var usableCoreCount: Int { Int(ck_core_count()) }

    static func forbidDumpsAndTracing() { ck_forbid_dumps() }

    static func setProcessName(_ name: String) { ck_set_name(name) }

    // MARK: This machine

    package static let machineIDPath: String = "/etc/machine-id"

    package static let systemBusPath: String = "/run/dbus/system_bus_socket"

    /// The clock that counts from boot, suspended time included.
    static let uptimeClock: clockid_t = CLOCK_BOOTTIME

    /// Whether a time service has told the kernel that the clock is right. Nil if the kernel will not say.
    ///
    /// This is systemd's test. The kernel's own flag stays off where the hardware clock is not to be written.
    static var isClockSynchronised: Bool? {
        var state = timex()
        return adjtimex(&state) == -1 ? nil : state.maxerror < 16_000_000
    }

    // MARK: Descriptors, each closed when a child starts

    static func makePipe(_ ends: inout [Int32]) -> Int32 { ck_pipe(&ends) }

    /// Accepts a connection, which is non-blocking.
    static func accept(from listener: Descriptor) -> Int32 { ck_accept(listener.number) }

    static func peerUser(of connection: Descriptor) -> Int? {
        var user: uid_t = 0
        return ck_peer_user(connection.number, &user) == 0 ? Int(user) : nil
    }

    /// A short path for whatever the descriptor has open.
    static func path(of descriptor: Descriptor) -> String { "/proc/self/fd/\(descriptor.number)" }
}
