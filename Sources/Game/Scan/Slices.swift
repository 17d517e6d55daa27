/// A span of Unix seconds, cut into slices that start small, for a quick first result, and double up to a steady size.
struct Slices: Sendable {
    static let growingCount: Int = 6

    let span: Range<Int>
    private let shortest: Int
    private let longest: Int

    /// Slices the span. `codesPerSecond` is the rate of all accounts together.
    init(span: Range<Int>, codesPerSecond: Double, accountCount: Int) {
        // A few milliseconds of work, yet enough counters for each account to fill the vector lanes.
        let codes = Double(max(131_072, 64 * accountCount))
        self.span = span
        longest = max(1, Int(min(codes / codesPerSecond, Double(span.count))))
        shortest = max(1, longest >> Self.growingCount)
    }

    var count: Int {
        if let growing = (0...Self.growingCount).first(where: { offset(of: $0) >= span.count }) { return growing }
        return Self.growingCount + (span.count - offset(of: Self.growingCount) + longest - 1) / longest
    }

    subscript(index: Int) -> Range<Int> {
        span.lowerBound + offset(of: index)..<span.lowerBound + min(offset(of: index + 1), span.count)
    }

    /// The steps that start in the slice. The first slice also has the step that is already running.
    func steps(in slice: Range<Int>, period: Int) -> Range<Int> {
        let roundUp = slice.lowerBound == span.lowerBound ? 0 : period - 1
        return (slice.lowerBound + roundUp) / period..<(slice.upperBound + period - 1) / period
    }

    private func offset(of index: Int) -> Int {
        shortest * ((1 << min(index, Self.growingCount)) - 1) + longest * max(0, index - Self.growingCount)
    }
}
