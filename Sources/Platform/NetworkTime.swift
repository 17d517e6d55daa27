import Failures
import Libc
import Time

/// Asks a time server how wrong the clock is.
package enum NetworkTime {
    private static let secondsFrom1900To1970: Int = 2_208_988_800

    /// Whether a time service has told the kernel that the clock is right. Nil if the kernel will not say.
    package static var isKernelSynchronised: Bool? { Linux.isClockSynchronised }

    /// How many seconds the server is ahead of `clock`, by one SNTP exchange (RFC 4330).
    package static func offset(host: String, port: String, clock: any TimeSource) throws(Failure) -> Double {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_DGRAM.rawValue)

        var found: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, port, &hints, &found) == 0, let first = found else {
            throw Failure("the server's address cannot be found", remedy: "check its name and your connection")
        }

        defer { freeaddrinfo(first) }
        for address in sequence(first: first.pointee, next: { $0.ai_next?.pointee }).prefix(2) {
            if let offset = try? ask(address, clock: clock) { return offset }
        }
        throw Failure("the server gave no usable answer", remedy: "try another, or check that UDP port \(port) is open")
    }

    private static func ask(_ address: addrinfo, clock: any TimeSource) throws -> Double? {
        let connection = Descriptor(
            owning: try checked { socket(address.ai_family, address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue), 0) })
        try checked { connect(connection.number, address.ai_addr, address.ai_addrlen) }

        // A random transmit time tells the server nothing, and ties its answer to this question.
        let token = randomBytes(8)
        let sent = clock.sinceEpoch.wholeMilliseconds
        try connection.write([0x23] + [UInt8](repeating: 0, count: 39) + token)
        try connection.wait(until: Deadline(in: .seconds(3)))

        let reply = try connection.read(atMost: 128)
        let received = clock.sinceEpoch.wholeMilliseconds
        guard reply.count >= 48, (reply[0] & 7) == 4, (reply[0] >> 6) != 3, (1...15).contains(reply[1]),
            reply[24..<32].elementsEqual(token)
        else { return nil }

        let difference = { (offset: Int, milliseconds: Int) -> Double in
            let stamp = reply[offset..<offset + 8].reduce(0) { ($0 << 8) | UInt64($1) }
            // Wrapping arithmetic carries this across 2036, when NTP's seconds start again.
            let seconds = Int32(truncatingIfNeeded: Int(stamp >> 32) - secondsFrom1900To1970 - milliseconds / 1000)
            return Double(seconds) + Double(stamp & 0xFFFF_FFFF) / 0x1p32 - Double(milliseconds % 1000) / 1000
        }
        return (difference(32, sent) + difference(40, received)) / 2
    }
}
