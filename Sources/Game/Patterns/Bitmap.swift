/// A set of six-digit values, one bit each.
package struct Bitmap: Sendable {
    package static let valueCount: Int = 1_000_000

    /// The bits. Value `v` is bit `v % 32` of word `v / 32`.
    package private(set) var words: [UInt32]

    package static var everything: Bitmap { Bitmap(words: Array(repeating: .max, count: valueCount / 32)) }

    private init(words: [UInt32]) { self.words = words }

    init(masks: [Mask], except exclusion: Mask? = nil) {
        words = Array(repeating: 0, count: Self.valueCount / 32)
        insert(masks)
        exclusion?.forEachValue { words[$0 >> 5] &= ~(1 << UInt32($0 & 31)) }
    }

    /// The values that match any of the patterns.
    package init(_ patterns: [Pattern]) {
        self.init(masks: patterns.filter { $0.exclusion == nil }.flatMap(\.masks))
        for pattern in patterns where pattern.exclusion != nil {
            self = union(Bitmap(masks: pattern.masks, except: pattern.exclusion))
        }
    }

    package mutating func insert(_ value: Int) { words[value >> 5] |= 1 << UInt32(value & 31) }

    package func union(_ other: Bitmap) -> Bitmap { Bitmap(words: zip(words, other.words).map(|)) }

    package var count: Int { words.reduce(0) { $0 + $1.nonzeroBitCount } }

    /// The chance that a code is in the set.
    package var chance: Double { Double(count) / Double(Self.valueCount) }

    package func contains(_ value: Int) -> Bool { ((words[value >> 5] >> UInt32(value & 31)) & 1) == 1 }

    package func forEachValue(_ body: (Int) -> Void) {
        for (index, word) in words.enumerated() {
            var rest = word
            while rest != 0 {
                body((index << 5) + rest.trailingZeroBitCount)
                rest &= rest - 1
            }
        }
    }

    private mutating func insert(_ masks: [Mask]) {
        words.withUnsafeMutableBufferPointer { buffer in
            let words = buffer
            for mask in masks { mask.forEachValue { words[$0 >> 5] |= 1 << UInt32($0 & 31) } }
        }
    }
}
