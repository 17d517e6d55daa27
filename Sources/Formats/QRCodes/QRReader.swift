import COnDemand
import Synchronization

/// Finds QR codes with libzbar, which sees more of them when it is shown the picture in several ways.
package struct QRReader: @unchecked Sendable {
    /// One way to show the picture.
    private enum View {
        case original
        case enlarged(by: Int)
        case resampled(by: Double)

        /// Every view, with those most likely to help first.
        static let all: [View] = [
            .original, .resampled(by: 0.5), .resampled(by: 0.33), .resampled(by: 0.2), .enlarged(by: 2),
            .resampled(by: 0.75), .resampled(by: 1.5), .resampled(by: 2), .enlarged(by: 3), .resampled(by: 4),
        ]

        var factor: Double {
            switch self {
            case .original: 1
            case .enlarged(let factor): Double(factor)
            case .resampled(let factor): factor
            }
        }

        func of(_ image: GrayImage) -> GrayImage {
            switch self {
            case .original: image
            case .enlarged(let factor): image.enlarged(by: factor)
            case .resampled(let factor): image.resampled(by: factor)
            }
        }
    }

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

    /// The text of each QR code in a picture, without repeats, from the top down.
    package func texts(inImage bytes: [UInt8]) throws -> [String] {
        let onWhite = try GrayImage(decoding: bytes, background: 255)
        var found = texts(in: onWhite)

        for painted in Self.atOnce({ onWhite.withFinderMargins }, { onWhite.inverted.withFinderMargins }).compactMap({
            $0
        }) {
            found += texts(in: painted).filter { !found.contains($0) }
        }

        if found.isEmpty, onWhite.hadTransparency { found = texts(in: try GrayImage(decoding: bytes, background: 0)) }
        guard !found.isEmpty else { throw PictureError.noQRCode }
        return found
    }

    private func texts(in image: GrayImage) -> [String] {
        var found: [String] = []
        let add = { (scans: [[String]]) in for text in scans.joined() where !found.contains(text) { found.append(text) }
        }

        // A white frame can spoil a dark picture that libzbar reads as it is.
        add(Self.atOnce({ scan(image) }, { scan(image.inverted.framed(by: Self.margin)) }))

        var spent = 0
        for view in View.all {
            let sides = [image.width, image.height].map { Double($0) * view.factor }
            let cost = sides.map { Int($0) + 2 * Self.margin }.reduce(1, *)
            let isFree = view.factor == 1 && found.count != 1
            guard sides.allSatisfy({ $0 >= Self.fewestModules }),
                isFree || spent + cost <= Self.budget(afterFinding: found.count, in: image)
            else { continue }
            if !isFree { spent += cost }

            let shown = view.of(image)
            add(
                Self.atOnce(
                    { scan(shown.framed(by: Self.margin)) },
                    { view.factor == 1 ? [] : scan(shown.inverted.framed(by: Self.margin)) }))
        }
        return found
    }

    /// The pixels that the other views may have together. It bounds the wait for "no QR code".
    ///
    /// A view can still show a code that the others missed.
    /// After one code that is unlikely, so a large picture is only shrunk.
    private static func budget(afterFinding count: Int, in image: GrayImage) -> Int {
        switch count {
        case 0: 24_000_000
        case 1: min(max(3_000_000 - image.pixels.count, image.pixels.count / 2), 8_000_000)
        default: 8_000_000
        }
    }

    /// Runs two jobs on two cores.
    private static func atOnce<Value: Sendable>(_ first: () -> Value, _ second: @escaping @Sendable () -> Value)
        -> [Value]
    {
        let result = Mutex<Value?>(nil)
        let thread = WorkerThread {
            let value = second()
            result.withLock { $0 = value }
        }

        let own = first()
        thread?.join()
        return [own, result.withLock { $0 } ?? second()]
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

        zbar.image_set_format(picture, UInt(bigEndianBytes: "Y800".utf8.reversed()))
        zbar.image_set_size(picture, UInt32(image.width), UInt32(image.height))
        image.pixels.withUnsafeBytes {
            zbar.image_set_data(picture, $0.baseAddress, UInt($0.count), nil)
            _ = zbar.scan_image(scanner, picture)
        }

        guard let first = zbar.image_first_symbol(picture) else { return [] }
        let symbols = sequence(first: first) { zbar.symbol_next($0) }
        return symbols.sorted { place(of: $0) < place(of: $1) }.map(text)
    }

    /// A QR code's position, for sorting. Codes that stand side by side are seldom quite level, so rows are coarse.
    private func place(of symbol: OpaquePointer) -> (row: Int32, column: Int32) {
        (zbar.symbol_get_loc_y(symbol, 0) / 32, zbar.symbol_get_loc_x(symbol, 0))
    }

    private func text(of symbol: OpaquePointer) -> String {
        let count = Int(zbar.symbol_get_data_length(symbol))
        return String(fileContents: Array(UnsafeRawBufferPointer(start: zbar.symbol_get_data(symbol), count: count)))
    }
}
