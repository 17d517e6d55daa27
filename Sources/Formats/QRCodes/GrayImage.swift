import CJPEG
import COnDemand

/// A picture at one byte a pixel, from 0 for black.
struct GrayImage {
    private static let pixelLimit: Int = 100_000_000
    /// How many copies to allow memory for: the picture, its inverted, retouched and framed views, and what the
    /// decoders hold meanwhile.
    private static let workingCopies: Int = 7
    /// The most extra memory to allow for trying a small picture enlarged.
    private static let largestRetry: Int = 100 << 20
    private static let pngSignature: [UInt8] = [0x89, 0x50, 0x4E, 0x47]
    private static let jpegSignature: [UInt8] = [0xFF, 0xD8, 0xFF]

    let width: Int
    let height: Int
    var pixels: [UInt8]
    /// Whether the picture had transparency, and so was laid on a background that it might not stand out from.
    var hadTransparency: Bool = false

    static func isImage(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: pngSignature) || bytes.starts(with: jpegSignature)
    }

    /// Makes a picture of one shade. The size is checked before any memory is taken for it.
    init(width: Int, height: Int, filledWith shade: UInt8) throws(PictureError) {
        guard width > 0, height > 0, width <= Self.pixelLimit / height else { throw .tooLarge }

        let needed = width * height * Self.workingCopies + min(width * height * 64, Self.largestRetry)
        guard Memory.canSpare(needed) else { throw .outOfMemory(bytes: needed) }
        self.width = width
        self.height = height
        pixels = Array(repeating: shade, count: width * height)
    }

    init(width: Int, height: Int, pixels: [UInt8]) {
        self.width = width
        self.height = height
        self.pixels = pixels
    }

    /// Decodes a PNG or JPEG, laying any transparent parts on `background`.
    init(decoding bytes: [UInt8], background: UInt8) throws {
        if bytes.starts(with: Self.pngSignature) {
            self = try bytes.withUnsafeBytes { try Self.png($0, background: background) }
            return
        }

        var libjpeg = ck_jpeg()
        guard ck_load_jpeg(&libjpeg) else {
            throw Failure("JPEG pictures need libjpeg", remedy: "install the libjpeg62-turbo package")
        }

        var width = 0
        var height = 0
        guard ck_jpeg_read(&libjpeg, bytes, bytes.count, &width, &height, nil) else {
            throw PictureError.damaged("it is not a whole JPEG")
        }

        try self.init(width: width, height: height, filledWith: background)
        guard ck_jpeg_read(&libjpeg, bytes, bytes.count, &width, &height, &pixels) else {
            throw PictureError.damaged("the JPEG cannot be decoded")
        }
    }

    func png() throws(Failure) -> [UInt8] {
        let libpng = try Self.libpng()
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        image.width = UInt32(width)
        image.height = UInt32(height)

        var size = pixels.count * 2 + 1024
        var bytes = [UInt8](repeating: 0, count: size)
        guard libpng.image_write_to_memory(&image, &bytes, &size, 0, pixels, 0, nil) != 0 else {
            throw Failure("libpng could not write the picture")
        }
        return Array(bytes.prefix(size))
    }

    private static func libpng() throws(Failure) -> ck_png {
        var libpng = ck_png()
        guard ck_load_png(&libpng) else {
            throw Failure("PNG pictures need libpng 1.6", remedy: "install the libpng16-16 package")
        }
        return libpng
    }

    private static func png(_ bytes: UnsafeRawBufferPointer, background: UInt8) throws -> GrayImage {
        let libpng = try libpng()

        // libpng keeps a pointer to this between calls.
        let state = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        state.initialize(to: png_image())
        defer {
            libpng.image_free(state)
            state.deallocate()
        }

        state.pointee.version = UInt32(PNG_IMAGE_VERSION)
        guard libpng.image_begin_read_from_memory(state, bytes.baseAddress, bytes.count) != 0 else {
            let side = { (offset: Int) in Double(UInt32(bigEndianBytes: bytes.dropFirst(offset).prefix(4))) }
            throw side(16) * side(20) > Double(pixelLimit)
                ? PictureError.tooLarge : .damaged("it is not a whole PNG")
        }

        var image = try GrayImage(
            width: Int(state.pointee.width), height: Int(state.pointee.height), filledWith: background)
        image.hadTransparency = (state.pointee.format & PNG_FORMAT_FLAG_ALPHA) != 0
        state.pointee.format = UInt32(PNG_FORMAT_RGB)
        state.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)

        var colours = [UInt8](repeating: background, count: 3 * image.pixels.count)
        guard libpng.image_finish_read(state, nil, &colours, 0, nil) != 0 else {
            throw PictureError.damaged("the PNG cannot be decoded")
        }

        // Rec. 709 luma, as zbarimg has it. libpng's own grey is linear in light, and loses some codes that this shows.
        for index in image.pixels.indices {
            let weighted =
                54 * Int(colours[3 * index]) + 183 * Int(colours[3 * index + 1]) + 19 * Int(colours[3 * index + 2])
            image.pixels[index] = UInt8((weighted + 128) >> 8)
        }
        return image
    }
}
