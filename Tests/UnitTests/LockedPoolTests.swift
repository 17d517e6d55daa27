import Testing

@testable import Support

struct LockedPoolTests {
    /// The kernel's flags for the mapping that holds the address.
    private func flags(at address: UInt) throws -> [String] {
        let lines = String(utf8: try FileSystem().read("/proc/self/smaps", limit: .max)).components(separatedBy: "\n")
        let fromMapping = lines.drop { line in
            let bounds = line.prefix { $0 != " " }.components(separatedBy: "-").compactMap { UInt($0, radix: 16) }
            return !(bounds.count == 2 && (bounds[0]..<bounds[1]).contains(address))
        }
        return fromMapping.first { $0.hasPrefix("VmFlags:") }?.components(separatedBy: " ") ?? []
    }

    @Test(arguments: [1, 32, 2048, 5000])
    func aBlockIsZeroedLockedAndLeftOutOfDumps(size: Int) throws {
        let block = LockedPool.allocate(size)
        defer { LockedPool.release(block, count: size) }

        #expect(UnsafeRawBufferPointer(start: block, count: size).allSatisfy { $0 == 0 })
        #expect(try Set(flags(at: UInt(bitPattern: block))).isSuperset(of: ["lo", "dd"]))
    }

    /// Small blocks stay mapped, so they can be looked at afterwards.
    @Test func secretBytesAreWipedWhenTheyGo() throws {
        let mark = randomBytes(600)
        var secret: SecretBytes? = SecretBytes(mark)
        let block = UnsafeBufferPointer(start: secret?.withPointer { $0 }, count: mark.count)
        try #require(block.elementsEqual(mark))

        secret = nil
        #expect(zip(block, mark).count { $0 == $1 } < 30)
    }

    @Test func blocksInUseNeverOverlap() {
        let secrets = (0..<2000).map { SecretBytes([UInt8](repeating: UInt8($0 % 251), count: 1 + $0 % 70)) }

        #expect(secrets.enumerated().allSatisfy { index, secret in secret.allSatisfy { $0 == index % 251 } })
    }
}
