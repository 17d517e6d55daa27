import Glibc

/// Waits for any of several descriptors.
package enum Poll {
    /// A descriptor, and what to wait for on it.
    package struct Interest {
        let entry: pollfd

        package init(_ descriptor: Descriptor, toWrite: Bool = false) {
            entry = pollfd(fd: descriptor.number, events: Int16(toWrite ? POLLOUT : POLLIN), revents: 0)
        }
    }

    /// The numbers of the descriptors that are ready or closed; none after the time-out or a signal.
    package static func wait(_ interests: [Interest], for limit: Duration?) -> [Int32] {
        var entries = interests.map(\.entry)
        let timeout = limit.map { Int32(clamping: max(0, $0.wholeMilliseconds)) } ?? -1
        guard poll(&entries, nfds_t(entries.count), timeout) > 0 else { return [] }
        return entries.filter { $0.revents != 0 }.map(\.fd)
    }
}
