import QRCodes

extension ImportFormat {
    package static let qrImage: ImportFormat = ImportFormat(
        name: "QR codes in a PNG or JPEG", recognises: { QRReader.canRead($0.bytes) }
    ) { source, imported in
        let texts = try QRReader().texts(inImage: source.bytes)
        for (index, text) in texts.enumerated() {
            try imported.takeURIs(in: text) { _ in texts.count > 1 ? "QR code \(index + 1)" : nil }
        }
    }
}
