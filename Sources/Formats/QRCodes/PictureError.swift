/// Why no QR code can be had from a picture.
package enum PictureError: Reportable, Equatable {
    case damaged(String)
    case tooLarge
    case outOfMemory(bytes: Int)
    case noQRCode

    package var report: Failure {
        switch self {
        case .damaged(let detail):
            Failure("the file is damaged: \(detail)", remedy: "export it again")
        case .tooLarge:
            Failure("the image is larger than the limit of 100 megapixels", remedy: "crop it to the QR code")
        case .outOfMemory(let bytes):
            Memory.shortage(of: bytes)
        case .noQRCode:
            Failure(
                "no QR code could be read in the image",
                remedy: "crop it to the code, or take a sharper, straighter picture")
        }
    }
}
