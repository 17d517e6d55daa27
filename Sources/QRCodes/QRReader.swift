import COnDemand
import Encodings
import Failures

/// Finds QR codes with libzbar, which sees more of them when it is shown the picture in several ways.
package struct QRReader {
    /// The pixels that all views after the first may have together, which bounds the wait for "no QR code".
    private static let retryBudget: Int = 24_000_000
    private static let margin: Int = 16
    /// The side of the smallest QR code.
    private static let fewestModules: Double = 21

    private var zbar: ck_zbar = ck_zbar()

    package static func canRead(_ bytes: [UInt8]) -> Bool { GrayImage.isImage(bytes) }

    package init() throws(Failure) {
        guard ck_load_zbar(&zbar) else {
            throw Failure("reading QR codes needs libzbar 0.23 or later", remedy: "install the libzbar0 package")
        }
    }

    /// Each text once, from the top of the picture down.
    package func texts(inImage bytes: [UInt8]) throws -> [String] {
        let onWhite = try GrayImage(decoding: bytes, background: 255)
        var found = texts(in: onWhite)

        for painted in [onWhite.withFinderMargins, onWhite.inverted.withFinderMargins].compactMap({ $0 }) {
            found += texts(in: painted).filter { !found.contains($0) }
        }

        if found.isEmpty, onWhite.hadTransparency { found = texts(in: try GrayImage(decoding: bytes, background: 0)) }
        guard !found.isEmpty else { throw PictureError.noQRCode }
        return found
    }

    private func texts(in image: GrayImage) -> [String] {
        var found: [String] = []
        var budget = Self.retryBudget
        let views: [(factor: Double, isSharp: Bool)] = [
            (1, true), (0.5, false), (0.33, false), (0.2, false), (2, true), (0.75, false), (1.5, false), (2, false),
            (3, true), (4, false),
        ]

        for (factor, isSharp) in views {
            let sides = [image.width, image.height].map { Double($0) * factor }
            let cost = factor == 1 ? 0 : sides.reduce(1) { $0 * (Int($1) + 2 * Self.margin) }
            guard sides.allSatisfy({ $0 >= Self.fewestModules }), cost <= budget else { continue }

            budget -= cost
            let view = factor == 1 ? image : isSharp ? image.enlarged(by: Int(factor)) : image.resampled(by: factor)
            for text in scan(view.framed(by: Self.margin)) + scan(view.inverted.framed(by: Self.margin))
            where !found.contains(text) {
                found.append(text)
            }

            // Another view can still show a code that this one missed, but that is worth less of a wait.
            if !found.isEmpty { budget = min(budget, Self.retryBudget / 3) }
        }
        return found
    }

    private func scan(_ image: GrayImage) -> [String] {
        guard let scanner = zbar.image_scanner_create() else { return [] }

        defer { zbar.image_scanner_destroy(scanner) }
        guard let picture = zbar.image_create() else { return [] }

        defer { zbar.image_destroy(picture) }
        // libzbar can broadcast whatever it decodes.
        _ = zbar.image_scanner_request_dbus(scanner, 0)
        _ = zbar.image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0)
        _ = zbar.image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1)

        // Otherwise it guesses at the encoding, and often takes UTF-8 for Shift JIS.
        _ = zbar.image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1)
        zbar.image_set_format(picture, "Y800".utf8.reversed().reduce(0) { ($0 << 8) | UInt($1) })
        zbar.image_set_size(picture, UInt32(image.width), UInt32(image.height))
        image.pixels.withUnsafeBytes {
            zbar.image_set_data(picture, $0.baseAddress, UInt($0.count), nil)
            _ = zbar.scan_image(scanner, picture)
        }

        guard let first = zbar.image_first_symbol(picture) else { return [] }
        return sequence(first: first, next: { zbar.symbol_next($0) }).map { symbol in
            let data = UnsafeRawBufferPointer(
                start: zbar.symbol_get_data(symbol), count: Int(zbar.symbol_get_data_length(symbol)))
            return (
                row: zbar.symbol_get_loc_y(symbol, 0) / 32, column: zbar.symbol_get_loc_x(symbol, 0),
                text: String(fileContents: Array(data))
            )
        }.sorted { ($0.row, $0.column) < ($1.row, $1.column) }.map(\.text)
    }
}
