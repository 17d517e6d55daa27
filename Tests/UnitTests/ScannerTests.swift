import Accounts
import CScanKernels
import CWideOnBaseline
import Support
import Synchronization
import TestSupport
import Testing

@testable import Game
@testable import TestKit

struct ScannerTests {
    @Test(arguments: Algorithm.allCases)
    func everyKernelGivesLibmdsCodes(algorithm: Algorithm) throws {
        let wide = [
            Kernel("256 bits on the baseline", ck_256_bits_on_baseline(algorithm.hashInC)),
            Kernel("512 bits on the baseline", ck_512_bits_on_baseline(algorithm.hashInC)),
        ]
        let kernels = try Kernel.available(for: algorithm) + wide.map { try #require($0) } + [.libmd]
        var random = SeededRandom(seed: 2)
        let lengths = [1, 20, 55, 56, 63, 64, 65, 127, 128, 129, 1024] + (0..<15).map { _ in random.number(1...1024) }
        for (index, length) in lengths.enumerated() {
            let generators = try (0...index % 3).map { _ in
                try Generator(secret: SecretBytes(random.bytes(length)), algorithm: algorithm, digits: 10)
            }
            let pads = PadStates(keys: generators.map(\.secret), algorithm: algorithm)
            let first = [0, 1 << 32 - random.number(1...40), 5 << 32 - 1, random.number(0...1 << 40)][index % 4]
            // One run is long enough to cross from one chunk into the next.
            let counters = first..<first + (index == 4 ? 4200 : random.number(1...100))
            let wanted = generators.map { generator in
                counters.map { [$0, Int(generator.code(forCounter: $0))] }
            }

            for kernel in kernels {
                var got: [[[Int?]]] = generators.map { _ in [] }
                kernel.scan(pads, counters: counters, bitmap: .everything) { got[$0].append([$1, Int($2)]) }
                #expect(got.elementsEqual(wanted), "\(kernel.name), a key of \(length) bytes, from \(first)")
            }
        }
    }

    @Test(arguments: Algorithm.allCases)
    func aKernelThatDiffersFromLibmdIsPassedOver(algorithm: Algorithm) throws {
        let best = try #require(Kernel.available(for: algorithm).first)
        let oneLaneWrong = Kernel(name: "one lane wrong") { run, pads in
            defer { run.hits[15].truncated ^= 1 }
            return best.run(run, pads)
        }
        let blind = Kernel(name: "blind") { _, _ in 0 }

        #expect(Kernel.chosen(for: algorithm).name == best.name)
        #expect(Kernel.firstPassingSelfTest(of: [oneLaneWrong, blind, best], for: algorithm).name == best.name)
        #expect(Kernel.firstPassingSelfTest(of: [oneLaneWrong], for: algorithm).name == "libmd")
    }

    private func mixedGenerators() throws -> [Generator] {
        var random = SeededRandom(seed: 3)
        let shapes: [(Generator.Kind, Algorithm, Int)] = [
            (.totp(period: .usual), .sha1, 6), (.steam, .sha1, 5), (.totp(period: .usual), .sha256, 8),
            (.hotp(counter: 0), .sha1, 6),
            (.totp(period: try Period(seconds: 7)), .sha1, 10),
            (.totp(period: try Period(seconds: 86_400)), .sha512, 7), (.totp(period: .usual), .sha1, 5),
        ]
        return try shapes.map {
            try Generator(kind: $0, secret: SecretBytes(random.bytes(20)), algorithm: $1, digits: $2)
        }
    }

    @Test func hitsComeInTimeOrderAcrossSlicesAndThreads() throws {
        let generators = try mixedGenerators()
        let span: Range<Moment> = 1_800_000_011..<1_800_300_007
        let bitmap = Bitmap(try Catalogue().patterns(named: ["trips"]))
        var wanted: [[Int]] = []
        for (account, generator) in generators.enumerated() where generator.canGet {
            let period = try #require(generator.period).seconds
            for step in span.lowerBound.unixSeconds / period...(span.upperBound.unixSeconds - 1) / period {
                let code = try #require(Int(generator.code(forCounter: step)))
                if bitmap.contains(code % 1_000_000) { wanted.append([step * period, account, code]) }
            }
        }
        wanted.sort { $0.lexicographicallyPrecedes($1) }

        for threads in [1, 2, 5] {
            let scanner = Scanner(generators, threadCount: threads)
            var got = [[Int]]()
            var progress = [Moment]()
            try scanner.scan(span, for: bitmap, reached: { progress.append($0) }) {
                got.append([$0.code.start.unixSeconds, $0.account, Int($0.code.text) ?? -1])
                return true
            }

            #expect(got.elementsEqual(wanted), "\(threads) threads")
            #expect(progress.count > 4)
            #expect(progress == progress.sorted())
            #expect(progress.last == span.upperBound)
            #expect(try scanner.census(span).count(of: #require(Catalogue()["trips"])) == wanted.count)
        }
    }

    @Test func moreKeysThanOneRunTakesKeepTheirOwnCodes() throws {
        var random = SeededRandom(seed: 4)
        let generators = try (0..<2 * Kernel.mostKeys + 1).map { _ in
            try Generator(secret: SecretBytes(random.bytes(20)))
        }

        var got: [String] = []
        try Scanner(generators).scan(0..<60, for: .everything) {
            got.append($0.code.text)
            return true
        }
        #expect(got == [0, 1].flatMap { step in generators.map { $0.code(forCounter: step) } })
    }

    @Test func aCancelledScanReportsNothingMore() throws {
        let seen = Atomic(0)
        let scanner = Scanner(try mixedGenerators(), isCancelled: { seen.load(ordering: .relaxed) >= 3 })
        #expect(throws: Failure.interrupted) {
            try scanner.scan(Range(from: .epoch, lasting: DurationText.longest), for: .everything) { _ in
                seen.add(1, ordering: .relaxed).newValue > 0
            }
        }
        #expect(seen.load(ordering: .relaxed) == 3)
    }
}
