/// Repairs a dark QR code with no margin on a dark page.
/// Its three corner squares run into the page, and no reader sees them.
///
/// Their light inner rings still show. This finds each by its ring, and paints the margin that it should have had.
extension GrayImage {
    /// One of the three corner squares, which is seven modules across.
    private struct Finder {
        let centreX: Double
        let centreY: Double
        let module: Double
    }

    /// The picture with a margin painted round each corner square that lacks one, or nil if none does.
    var withFinderMargins: GrayImage? {
        let threshold = UInt8((Int(pixels.min() ?? 0) + Int(pixels.max() ?? 0)) / 2)
        var painted = self
        var finders: [Finder] = []

        for row in 0..<height {
            for finder in self.finders(crossing: row, threshold: threshold) {
                let isKnown = finders.suffix(50).contains {
                    abs($0.centreX - finder.centreX) < finder.module && abs($0.centreY - finder.centreY) < finder.module
                }
                guard !isKnown, !hasMargin(finder, threshold: threshold) else { continue }

                finders.append(finder)
                painted.paintMargin(around: finder)
            }
        }
        return finders.isEmpty ? nil : painted
    }

    /// Looks along a row for one light module, three dark and one light.
    private func finders(crossing row: Int, threshold: UInt8) -> [Finder] {
        var lightRuns: [Range<Int>] = []
        var rest = pixels[row * width..<(row + 1) * width]
        while let start = rest.firstIndex(where: { $0 > threshold }) {
            let end = rest[start...].firstIndex { $0 <= threshold } ?? rest.endIndex
            lightRuns.append(start - row * width..<end - row * width)
            rest = rest[end...]
        }

        return zip(lightRuns, lightRuns.dropFirst()).compactMap { left, right in
            let module = Double(right.upperBound - left.lowerBound) / 5
            guard [left, right].allSatisfy({ abs(Double($0.count) - module) <= module / 2 }) else { return nil }

            // Only the row through the top of the dark centre is wanted, and the check below rejects the others.
            let centreX = Double(left.lowerBound + right.upperBound) / 2
            let finder = Finder(centreX: centreX, centreY: Double(row) + 1.5 * module, module: module)
            return looksLike(finder, threshold: threshold) ? finder : nil
        }
    }

    private func looksLike(_ finder: Finder, threshold: UInt8) -> Bool {
        (-3...3).allSatisfy { down in
            (-3...3).allSatisfy { across in
                let isLightRing = max(abs(across), abs(down)) == 2
                return shade(of: finder, across: across, down: down).map { $0 > threshold } == isLightRing
            }
        }
    }

    private func hasMargin(_ finder: Finder, threshold: UInt8) -> Bool {
        [(-4, 0), (4, 0), (0, -4), (0, 4)].allSatisfy { across, down in
            (shade(of: finder, across: across, down: down) ?? .max) > threshold
        }
    }

    /// The pixel that many modules from the square's centre, or nil outside the picture.
    private func shade(of finder: Finder, across: Int, down: Int) -> UInt8? {
        let column = Int(finder.centreX + Double(across) * finder.module)
        let row = Int(finder.centreY + Double(down) * finder.module)
        return (0..<width).contains(column) && (0..<height).contains(row) ? pixels[row * width + column] : nil
    }

    /// Whitens the ring of modules around the square. Inside the code, that ring is white already.
    private mutating func paintMargin(around finder: Finder) {
        let span = { (centre: Double, modules: Double, limit: Int) -> Range<Int> in
            let reach = modules * finder.module
            return (Int((centre - reach).rounded())..<Int((centre + reach).rounded())).clamped(to: 0..<limit)
        }
        let squareColumns = span(finder.centreX, 3.5, width)
        let squareRows = span(finder.centreY, 3.5, height)

        for row in span(finder.centreY, 4.5, height) {
            for column in span(finder.centreX, 4.5, width)
            where !(squareRows.contains(row) && squareColumns.contains(column)) {
                pixels[row * width + column] = 255
            }
        }
    }
}
