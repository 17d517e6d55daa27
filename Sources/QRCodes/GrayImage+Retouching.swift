extension GrayImage {
    var inverted: GrayImage { GrayImage(width: width, height: height, pixels: pixels.map { ~$0 }) }

    /// With a white margin, which a tightly cropped code lacks.
    func framed(by margin: Int) -> GrayImage {
        let outerWidth = width + 2 * margin
        var framed = [UInt8](repeating: 255, count: outerWidth * (height + 2 * margin))

        for row in 0..<height {
            let start = (row + margin) * outerWidth + margin
            framed[start..<start + width] = pixels[row * width..<(row + 1) * width]
        }
        return GrayImage(width: outerWidth, height: height + 2 * margin, pixels: framed)
    }

    /// Each pixel becomes a square of `factor` pixels, which keeps the edges of tiny modules sharp.
    func enlarged(by factor: Int) -> GrayImage {
        drawn(width: width * factor, height: height * factor) { pixels[$1 / factor * width + $0 / factor] }
    }

    /// Blends neighbouring pixels. Shrinking so also smooths away a photo's noise and a screen's pattern.
    func resampled(by factor: Double) -> GrayImage {
        if factor < 0.5 { return resampled(by: 0.5).resampled(by: factor * 2) }
        let step = Int(256 / factor)
        return drawn(width: max(1, Int(Double(width) * factor)), height: max(1, Int(Double(height) * factor))) {
            column, row in
            let x = max(0, column * step + step / 2 - 128)
            let y = max(0, row * step + step / 2 - 128)
            let left = min(x >> 8, width - 1)
            let right = min((x >> 8) + 1, width - 1)
            let blend = { (row: Int) -> Int in
                let start = min(row, height - 1) * width
                return Int(pixels[start + left]) * (256 - (x & 255)) + Int(pixels[start + right]) * (x & 255)
            }
            return UInt8((blend(y >> 8) * (256 - (y & 255)) + blend((y >> 8) + 1) * (y & 255)) >> 16)
        }
    }

    private func drawn(width: Int, height: Int, _ shade: (_ column: Int, _ row: Int) -> UInt8) -> GrayImage {
        var result = [UInt8](repeating: 0, count: width * height)
        for row in 0..<height { for column in 0..<width { result[row * width + column] = shade(column, row) } }
        return GrayImage(width: width, height: height, pixels: result)
    }
}
