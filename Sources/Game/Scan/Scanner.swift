/// Finds the GETs of any number of accounts in a span of time, on every core.
///
/// A span runs from the period that contains its start to the last period that starts before its end.
package struct Scanner: Sendable {
    /// A code that the scan was looking for.
    package struct Hit: Equatable, Sendable {
        /// An index into the generators that the scanner was given.
        package let account: Int
        package let code: TimedCode
    }

    /// Generators with one period and algorithm, which hash the same counters and so share some of the work.
    private struct Source: Sendable {
        let accounts: [Int]
        let period: Period
        let pads: PadStates
        let kernel: Kernel

        @inline(__always)
        func scan(
            _ slice: Range<Int>, of slices: Slices, for bitmap: Bitmap, unless isCancelled: () -> Bool,
            hit: (_ key: Int, _ step: Int, _ truncated: UInt32) -> Void
        ) {
            let steps = slices.steps(in: slice, period: period.seconds)
            kernel.scan(pads, counters: steps, bitmap: bitmap, unless: isCancelled, hit: hit)
        }
    }

    /// A hit before its code has been formatted as text.
    private struct RawHit: Sendable {
        let span: Range<Moment>
        let account: Int32
        let truncated: UInt32
    }

    private let generators: [Generator]
    private let sources: [Source]
    private let threadCount: Int
    private let isCancelled: @Sendable () -> Bool

    /// Creates a scanner, skipping generators that can have no GETs.
    ///
    /// Once `isCancelled` returns true, a scan throws `Failure.interrupted`.
    package init(
        _ generators: [Generator], threadCount: Int = ThisProcess.coreCount,
        isCancelled: @escaping @Sendable () -> Bool = { false }
    ) {
        self.generators = generators
        self.threadCount = max(1, threadCount)
        self.isCancelled = isCancelled

        let alike = Dictionary(grouping: generators.indices.filter { generators[$0].canGet }) {
            "\(generators[$0].algorithm.rawValue) \(generators[$0].period?.seconds ?? 0)"
        }
        sources = alike.values.flatMap { indices in
            stride(from: 0, to: indices.count, by: Kernel.mostKeys).compactMap { start in
                let accounts = Array(indices[start...].prefix(Kernel.mostKeys))
                let first = generators[accounts[0]]
                let pads = PadStates(keys: accounts.map { generators[$0].secret }, algorithm: first.algorithm)
                return first.period.map {
                    Source(accounts: accounts, period: $0, pads: pads, kernel: .chosen(for: first.algorithm))
                }
            }
        }
    }

    /// Streams the codes in the bitmap in time order, ties in account order, until `found` returns false.
    ///
    /// `reached` is told the time up to which everything has been reported. `keeping` narrows the bitmap, on every
    /// core: it is given a code's last six digits and its start.
    package func scan(
        _ span: Range<Moment>, for bitmap: Bitmap,
        keeping: @escaping @Sendable (Int, Moment) -> Bool = { _, _ in true },
        reached: (Moment) throws -> Void = { _ in },
        found: (Hit) throws -> Bool
    ) throws {
        try run(span, reached: reached) { slices, slice, _ in
            var hits: [RawHit] = []
            for source in sources {
                source.scan(slice, of: slices, for: bitmap, unless: isCancelled) { key, step, truncated in
                    let span = source.period.span(ofStep: step)
                    guard keeping(Int(truncated % 1_000_000), span.lowerBound) else { return }
                    hits.append(RawHit(span: span, account: Int32(source.accounts[key]), truncated: truncated))
                }
            }

            hits.sort { ($0.span.lowerBound, $0.account) < ($1.span.lowerBound, $1.account) }
            return hits
        } consume: { hits in
            try hits.allSatisfy { raw in
                guard !isCancelled() else { throw Failure.interrupted }
                let generator = generators[Int(raw.account)]
                let text = generator.text(ofTruncated: raw.truncated)
                let code = TimedCode(text: text, span: raw.span)
                return try found(Hit(account: Int(raw.account), code: code))
            }
        }
    }

    /// Counts how often each six-digit value comes up.
    package func census(_ span: Range<Moment>, reached: (Moment) throws -> Void = { _ in }) throws -> Census {
        let census = Census(threadCount: threadCount)
        let everything = Bitmap.everything
        try run(span, reached: reached) { slices, slice, thread in
            let tally = census.tallies[thread]
            for source in sources {
                source.scan(slice, of: slices, for: everything, unless: isCancelled) { _, _, truncated in
                    tally.count(Int(truncated % 1_000_000))
                }
            }
        } consume: { _ in
            true
        }
        return census
    }

    private func run<Output: Sendable>(
        _ span: Range<Moment>, reached: (Moment) throws -> Void,
        perform: @escaping @Sendable (Slices, Range<Int>, _ thread: Int) -> Output, consume: (Output) throws -> Bool
    ) throws {
        let span = max(0, span.lowerBound.unixSeconds)..<max(0, span.upperBound.unixSeconds)
        guard !sources.isEmpty, !span.isEmpty else { return }

        let slices = Slices(span: span, codesPerSecond: generators.codesPerSecond, accountCount: generators.count)
        let work = OrderedWork(jobCount: slices.count, threadCount: threadCount, soloJobs: Slices.growingCount - 2) {
            job, thread in
            (end: slices[job].upperBound, output: perform(slices, slices[job], thread))
        }
        try work.run { end, output in
            // A cancelled slice has gaps, so nothing from it may be reported.
            guard !isCancelled() else { throw Failure.interrupted }
            guard try consume(output) else { return false }
            try reached(Moment(unixSeconds: end))
            return true
        }
    }
}

extension [Generator] {
    /// How many codes that could be GETs these generators make each second.
    package var codesPerSecond: Double {
        filter(\.canGet).compactMap(\.period).reduce(0) { $0 + 1 / Double($1.seconds) }
    }
}
