extension ImportFormat {
    package static let qrImage: ImportFormat = ImportFormat(
        name: "QR codes in a PNG or JPEG", recognises: { QRReader.canRead($0.bytes) }
    ) { source, imported in
        let texts = try QRReader().texts(inImage: source.bytes)
        for (index, text) in texts.enumerated() {
            try imported.takeURIs(in: text) { _ in texts.count > 1 ? "QR code \(index + 1)" : nil }
        }
    }

    /// What "Copy image address" gives for a QR code that is drawn inside its page: RFC 2397.
    static let imageURI: ImportFormat = ImportFormat(
        name: "a data: URI of such a picture", recognises: { $0.opening.hasPrefix("data:image/") }
    ) { source, imported in
        guard let text = source.text.trimmed.cut(at: ";base64,")?.after,
            let picture = BinaryText.base64.bytes(text.percentDecoded)
        else {
            throw ImportError.otherKind("a data: URI, but not in Base64", remedy: "take a screenshot of the picture")
        }

        try imported.take(source.part(picture), as: [.qrImage])
    }
}
