import OneTimeCodes
import Patterns

/// The best few of the GETs that were missed, and how many there were.
package struct Regrets {
    /// A missed GET.
    package struct Miss {
        package let find: Find
        package let label: Label
        package let isNew: Bool
        fileprivate let commonness: Int

        /// A new card hurts most, then the rarest, then the latest.
        fileprivate func hurtsMore(than other: Miss) -> Bool {
            (isNew ? 0 : 1, commonness, other.find.code.start) < (
                other.isNew ? 0 : 1, other.commonness, find.code.start
            )
        }
    }

    private static let mostKept: Int = 6

    private let album: Album
    package private(set) var best: [Miss] = []
    package private(set) var count: Int = 0
    package private(set) var newCount: Int = 0

    package init(album: Album) { self.album = album }

    package mutating func add(_ find: Find, label: Label) {
        let miss = Miss(
            find: find, label: label, isNew: album.isNew(find), commonness: album.catalogue[find.pattern]?.count ?? .max
        )
        count += 1
        if miss.isNew { newCount += 1 }

        best.insert(miss, at: best.firstIndex(where: miss.hurtsMore) ?? best.count)
        if best.count > Self.mostKept { best.removeLast() }
    }
}
