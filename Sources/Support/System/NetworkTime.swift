import CPlatform
import Glibc

/// Asks a time server how wrong the clock is.
package enum NetworkTime {
    /// Whether a time service has told the kernel that the clock is right. Nil if the kernel will not say.
    ///
    /// This is systemd's test. The kernel's own flag stays off where the hardware clock is not to be written.
    package static var isKernelSynchronised: Bool? {
        var state = timex()
        return adjtimex(&state) == -1 ? nil : state.maxerror < 16_000_000
    }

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
        let sent = clock.sinceEpoch
        try connection.write(Packet.request(transmitTime: token).bytes)
        try connection.wait(until: Deadline(in: .seconds(3)))

        let reply = Packet(bytes: try connection.read(atMost: 128))
        let received = clock.sinceEpoch
        guard reply.isUsableAnswer(to: token) else { return nil }

        return (reply.seconds(of: .receiveTime, after: sent) + reply.seconds(of: .transmitTime, after: received)) / 2
    }
}

/// An SNTP message: RFC 4330, section 4.
private struct Packet {
    /// Where each timestamp starts.
    enum Timestamp: Int {
        case originateTime = 24
        case receiveTime = 32
        case transmitTime = 40
    }

    private static let size: Int = 48
    private static let secondsFrom1900To1970: Int = 2_208_988_800

    let bytes: [UInt8]

    static func request(transmitTime: [UInt8]) -> Packet {
        let versionFourClient: UInt8 = 0b00_100_011
        let unused = [UInt8](repeating: 0, count: Timestamp.transmitTime.rawValue - 1)
        return Packet(bytes: [versionFourClient] + unused + transmitTime)
    }

    func isUsableAnswer(to transmitTime: [UInt8]) -> Bool {
        guard bytes.count >= Self.size else { return false }

        let isFromServer = (bytes[0] & 0b111) == 4
        let isSynchronised = (bytes[0] >> 6) != 3
        let hasStratum = (1...15).contains(bytes[1])
        return isFromServer && isSynchronised && hasStratum && self[.originateTime].elementsEqual(transmitTime)
    }

    /// How far a timestamp is ahead of a reading of our own clock.
    func seconds(of timestamp: Timestamp, after reading: Duration) -> Double {
        let stamp = UInt64(bigEndianBytes: self[timestamp])

        // Wrapping arithmetic carries this across 2036, when NTP's seconds start again.
        let whole = Int32(truncatingIfNeeded: Int(stamp >> 32) - Self.secondsFrom1900To1970 - reading.wholeSeconds)
        let theirFraction = Double(stamp & 0xFFFF_FFFF) / 0x1p32
        let ourFraction = Double(reading.wholeMilliseconds % 1000) / 1000
        return Double(whole) + theirFraction - ourFraction
    }

    private subscript(timestamp: Timestamp) -> ArraySlice<UInt8> { bytes.dropFirst(timestamp.rawValue).prefix(8) }
}
