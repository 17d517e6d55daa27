import COnDemand

/// A QR code with its margin.
package struct QRCode {
    /// The margin that the standard asks for, in modules.
    package static let margin: Int = 4

    private let bare: GrayImage
    private var image: GrayImage

    package init(_ text: String) throws(Failure) {
        var libqrencode = ck_qrencode()
        guard ck_load_qrencode(&libqrencode) else {
            throw Failure("making QR codes needs libqrencode 4", remedy: "install the libqrencode4 package")
        }

        let bytes = Array(text.utf8)
        guard let code = libqrencode.encodeData(Int32(clamping: bytes.count), bytes, 0, QR_ECLEVEL_L) else {
            throw Failure("that is too much for one QR code", remedy: "use `checkem export` with --output instead")
        }
        defer { libqrencode.free(code) }

        let side = Int(code.pointee.width)
        let modules = UnsafeBufferPointer(start: code.pointee.data, count: side * side)
        let pixels: [UInt8] = modules.map { ($0 & 1) == 1 ? 0 : 255 }
        bare = GrayImage(width: side, height: side, pixels: pixels)
        image = bare.framed(by: Self.margin)
    }

    package func withMargin(_ modules: Int) -> QRCode {
        var code = self
        code.image = bare.framed(by: modules)
        return code
    }

    /// The length of a side in modules, margin included.
    package var side: Int { image.width }

    /// Whether a module is dark. Everything outside the code is light.
    package func isDark(column: Int, row: Int) -> Bool {
        column < side && row < side && image.pixels[row * side + column] == 0
    }

    package func png() throws(Failure) -> [UInt8] { try image.enlarged(by: 8).png() }
}
