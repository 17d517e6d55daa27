extension GrayImage {
    var inverted: GrayImage {
        var inverted = pixels
        // Through a buffer, the compiler does many pixels at a time.
        inverted.withUnsafeMutableBufferPointer { buffer in
            for index in buffer.indices { buffer[index] = ~buffer[index] }
        }
        return GrayImage(width: width, height: height, pixels: inverted)
    }

    /// The picture with a white margin, which a tightly cropped code lacks.
    func framed(by margin: Int) -> GrayImage {
        let outerWidth = width + 2 * margin
        var framed = [UInt8](repeating: 255, count: outerWidth * (height + 2 * margin))

        for row in 0..<height {
            let start = (row + margin) * outerWidth + margin
            framed[start..<start + width] = pixels[row * width..<(row + 1) * width]
        }
        return GrayImage(width: outerWidth, height: height + 2 * margin, pixels: framed)
    }

    /// The picture with each pixel made a square `factor` pixels wide, which keeps the edges of tiny modules sharp.
    func enlarged(by factor: Int) -> GrayImage {
        drawn(width: width * factor, height: height * factor) { column, row in
            pixels[(row / factor) * width + column / factor]
        }
    }

    /// The picture scaled by blending neighbouring pixels.
    /// Shrinking this way also smooths away a photo's noise and a screen's pattern.
    func resampled(by factor: Double) -> GrayImage {
        if factor < 0.5 { return resampled(by: 0.5).resampled(by: factor * 2) }

        let step = Int(256 / factor)
        let newWidth = max(1, Int(Double(width) * factor))
        let newHeight = max(1, Int(Double(height) * factor))

        let columns = (0..<newWidth).map { Neighbours(of: $0, step: step, limit: width) }
        let rows = (0..<newHeight).map { Neighbours(of: $0, step: step, limit: height) }

        return drawn(width: newWidth, height: newHeight) { column, row in
            let across = columns[column]
            let down = rows[row]

            let weighted = down.blend { row in across.blend { column in Int(pixels[row * width + column]) } }
            return UInt8(weighted / (256 * 256))
        }
    }

    private func drawn(width: Int, height: Int, _ shade: (_ column: Int, _ row: Int) -> UInt8) -> GrayImage {
        var result = [UInt8](repeating: 0, count: width * height)
        for row in 0..<height { for column in 0..<width { result[row * width + column] = shade(column, row) } }
        return GrayImage(width: width, height: height, pixels: result)
    }
}

/// The two old pixels between which a new one falls, along one axis. Distances are in 256ths of a pixel.
private struct Neighbours {
    private let first: Int
    private let second: Int
    private let distanceFromFirst: Int

    init(of index: Int, step: Int, limit: Int) {
        let centre = max(0, index * step + step / 2 - 128)
        first = min(centre >> 8, limit - 1)
        second = min(first + 1, limit - 1)
        distanceFromFirst = centre & 255
    }

    /// 256 times the weighted mean of the two pixels.
    func blend(_ shade: (Int) -> Int) -> Int {
        shade(first) * (256 - distanceFromFirst) + shade(second) * distanceFromFirst
    }
}
