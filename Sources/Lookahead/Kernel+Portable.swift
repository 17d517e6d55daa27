import CScanKernels
import LockedMemory
import OneTimeCodes

/// One word from each of several hashes. The compiler maps it to whatever vectors the CPU is sure to have.
private typealias Lanes = SIMD8<UInt32>
private typealias Words = UnsafeMutableBufferPointer<Lanes>

/// The states that the hashes start in: FIPS 180-4, section 5.3.
private let sha1Start: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
private let sha256Start: [UInt32] = [
    0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A, 0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19,
]

extension Kernel {
    static let portableSHA1: Kernel = Kernel(name: "Swift SIMD") { scan($0, digestWords: 5, compress: compressSHA1) }
    static let portableSHA256: Kernel = Kernel(name: "Swift SIMD") {
        scan($0, digestWords: 8, compress: compressSHA256)
    }

    /// Writes the states that a hash is in after the inner and the outer padded key (RFC 2104, section 4).
    static func hashPaddedKeys(
        _ key: SecretBytes, algorithm: Algorithm, inner: UnsafeMutablePointer<UInt32>,
        outer: UnsafeMutablePointer<UInt32>
    ) {
        withUnsafeTemporaryAllocation(of: Lanes.self, capacity: 16) { block in
            // The first lane takes the inner pad, and the second the outer.
            let pads = Lanes(0x3636_3636, 0x5C5C_5C5C, 0, 0, 0, 0, 0, 0)
            for index in 0..<16 {
                let word: UInt32 = key[(4 * index)..<(4 * index + 4)].reduce(0) { ($0 << 8) | UInt32($1) }
                block[index] = pads ^ word
            }

            switch algorithm {
            case .sha1: compressSHA1(sha1Start, block)
            case .sha256: compressSHA256(sha256Start, block)
            case .sha512: return
            }

            for index in 0..<PadStates.stateWords {
                inner[index] = block[index][0]
                outer[index] = block[index][1]
            }
        }
    }

    /// `compress` hashes the first 16 words from the given state, and leaves the digest at the front.
    @inline(__always)
    private static func scan(_ run: Run, digestWords: Int, compress: (UnsafePointer<UInt32>, Words) -> Void) -> Int {
        withUnsafeTemporaryAllocation(of: Lanes.self, capacity: 16) { block in
            var found = 0
            for offset in stride(from: 0, to: run.count, by: Lanes.scalarCount) {
                block[0] = Lanes(repeating: run.high)
                block[1] = Lanes(0, 1, 2, 3, 4, 5, 6, 7) &+ (run.low &+ UInt32(truncatingIfNeeded: offset))
                pad(block, after: 2)
                compress(run.inner, block)
                pad(block, after: digestWords)
                compress(run.outer, block)

                for lane in 0..<Lanes.scalarCount {
                    // Dynamic truncation: RFC 4226, section 5.3.
                    let start = Int(block[digestWords - 1][lane] & 15)
                    let pair = (UInt64(block[start / 4][lane]) << 32) | UInt64(block[start / 4 + 1][lane])
                    let truncated = UInt32(truncatingIfNeeded: pair >> (32 - 8 * (start % 4))) & 0x7FFF_FFFF
                    found = run.record(truncated, offset: offset + lane, found: found)
                }
            }
            return found
        }
    }

    /// The length counts the key's block, which the pad states have already taken in.
    @inline(__always)
    private static func pad(_ block: Words, after wordCount: Int) {
        block[wordCount] = Lanes(repeating: 0x8000_0000)
        for index in wordCount + 1..<15 { block[index] = .zero }
        block[15] = Lanes(repeating: UInt32(512 + 32 * wordCount))
    }
}

/// FIPS 180-4, section 6.1.2.
private func compressSHA1(_ start: UnsafePointer<UInt32>, _ w: Words) {
    let first = { (index: Int) in Lanes(repeating: start[index]) }
    var a = first(0)
    var b = first(1)
    var c = first(2)
    var d = first(3)
    var e = first(4)
    @inline(__always)
    func round(_ t: Int, _ mixed: Lanes, _ constant: UInt32) {
        if t >= 16 {
            let older: Lanes = w[(t &- 14) & 15] ^ w[t & 15]
            w[t & 15] = (w[(t &- 3) & 15] ^ w[(t &- 8) & 15] ^ older).rotated(left: 1)
        }
        let sum: Lanes = e &+ w[t & 15] &+ constant

        e = d
        d = c
        c = b.rotated(left: 30)
        b = a
        a = sum &+ mixed &+ a.rotated(left: 5)
    }

    for t in 0..<20 { round(t, choice(b, c, d), 0x5A82_7999) }
    for t in 20..<40 { round(t, b ^ c ^ d, 0x6ED9_EBA1) }
    for t in 40..<60 { round(t, majority(b, c, d), 0x8F1B_BCDC) }
    for t in 60..<80 { round(t, b ^ c ^ d, 0xCA62_C1D6) }
    w[0] = a
    w[1] = b
    w[2] = c
    w[3] = d
    w[4] = e
    for index in 0..<5 { w[index] &+= start[index] }
}

/// FIPS 180-4, section 6.2.2.
private func compressSHA256(_ start: UnsafePointer<UInt32>, _ w: Words) {
    let constants: UnsafePointer<UInt32> = ck_sha256_round_constants()
    let first = { (index: Int) in Lanes(repeating: start[index]) }
    var a = first(0)
    var b = first(1)
    var c = first(2)
    var d = first(3)
    var e = first(4)
    var f = first(5)
    var g = first(6)
    var h = first(7)

    for t in 0..<64 {
        if t >= 16 {
            let x = w[(t &- 15) & 15]
            let y = w[(t &- 2) & 15]
            let early: Lanes = x.rotations(right: 7, 18) ^ (x &>> 3)
            let late: Lanes = y.rotations(right: 17, 19) ^ (y &>> 10)
            w[t & 15] &+= early &+ late &+ w[(t &- 7) & 15]
        }

        let fromE: Lanes = (e.rotations(right: 6, 11) ^ e.rotated(left: 7)) &+ choice(e, f, g)
        let fromA: Lanes = (a.rotations(right: 2, 13) ^ a.rotated(left: 10)) &+ majority(a, b, c)
        let sum: Lanes = h &+ w[t & 15] &+ constants[t] &+ fromE

        h = g
        g = f
        f = e
        e = d &+ sum
        d = c
        c = b
        b = a
        a = sum &+ fromA
    }

    w[0] = a
    w[1] = b
    w[2] = c
    w[3] = d
    w[4] = e
    w[5] = f
    w[6] = g
    w[7] = h
    for index in 0..<8 { w[index] &+= start[index] }
}

@inline(__always)
private func choice(_ x: Lanes, _ y: Lanes, _ z: Lanes) -> Lanes { z ^ (x & (y ^ z)) }

@inline(__always)
private func majority(_ x: Lanes, _ y: Lanes, _ z: Lanes) -> Lanes { y ^ ((x ^ y) & (y ^ z)) }

extension SIMD8<UInt32> {
    @inline(__always)
    fileprivate func rotated(left bits: UInt32) -> Self { (self &<< bits) | (self &>> (32 - bits)) }

    /// The XOR of two rotations.
    @inline(__always)
    fileprivate func rotations(right first: UInt32, _ second: UInt32) -> Self {
        rotated(left: 32 - first) ^ rotated(left: 32 - second)
    }
}
