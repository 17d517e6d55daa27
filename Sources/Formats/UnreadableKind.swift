/// A kind of file that people try and checkem does not read, with what to do instead.
struct UnreadableKind: Sendable {
    let name: String
    let remedy: String
    private let matches: @Sendable (Source) -> Bool

    private static let convert: String = "save it as PNG or JPEG, or take a screenshot of it"
    private static let unpack: String = "unpack it and import what is inside"
    private static let useExport: String = "use that app's export instead; `checkem help import` lists them"
    private static let saveAsText: String = "save it as plain text or CSV, or take a screenshot of the QR code"

    private static let all: [UnreadableKind] = [
        UnreadableKind("a gzip archive", starting: "\u{1F}\u{8B}\u{8}", remedy: unpack),
        UnreadableKind("a 7-Zip archive", starting: "7z\u{BC}\u{AF}", remedy: unpack),
        UnreadableKind("a RAR archive", starting: "Rar!\u{1A}", remedy: unpack),
        UnreadableKind("an xz archive", starting: "\u{FD}7zXZ", remedy: unpack),
        UnreadableKind("a Zstandard archive", starting: "(\u{B5}/\u{FD}", remedy: unpack),
        UnreadableKind("a bzip2 archive", starting: "1AY&SY", at: 4, remedy: unpack),
        UnreadableKind("a tar archive", starting: "ustar\0", "ustar  \0", at: 257, remedy: unpack),

        UnreadableKind("a GIF image", starting: "GIF87a", "GIF89a", remedy: convert),
        UnreadableKind("a WebP image", starting: "WEBPVP8", at: 8, remedy: convert),
        UnreadableKind("a TIFF image", starting: "II*\0", "MM\0*", "II+\0", "MM\0+", remedy: convert),
        UnreadableKind("a JPEG XL image", starting: "\0\0\0\u{C}JXL ", remedy: convert),
        UnreadableKind("a JPEG 2000 image", starting: "\0\0\0\u{C}jP  ", "\u{FF}O\u{FF}Q", remedy: convert),
        UnreadableKind("a Photoshop (PSD) image", starting: "8BPS\0", remedy: convert),
        UnreadableKind("an ICO image", starting: "\0\0\u{1}\0", remedy: convert),
        UnreadableKind(
            "a PNM (PBM, PGM or PPM) image", starting: "P1\n", "P2\n", "P3\n", "P4\n", "P5\n", "P6\n", remedy: convert),
        UnreadableKind("an MP4 or QuickTime video", starting: "ftypisom", "ftypmp4", "ftypqt", at: 4, remedy: convert),
        UnreadableKind("a HEIC or AVIF image", starting: "ftyp", at: 4, remedy: convert),
        UnreadableKind(name: "a BMP image", remedy: convert) {
            $0.bytes.starts(with: "BM".utf8) && $0.bytes.dropFirst(6).starts(with: [0, 0, 0, 0])
        },
        UnreadableKind(name: "an SVG image", remedy: convert) {
            $0.opening.hasPrefix("<") && $0.opening.contains(text: "<svg")
        },

        UnreadableKind(
            name: "UTF-16 with no byte order mark",
            remedy: "convert it, as in `iconv -f UTF-16LE -t UTF-8 FILE`, or from UTF-16BE"
        ) { source in
            let zeros = source.bytes.prefix(16).map { $0 == 0 }
            return zeros.count == 16 && zip(zeros, zeros.dropFirst()).allSatisfy(!=)
        },
        UnreadableKind("a PDF", starting: "%PDF", remedy: "take a screenshot of the QR code"),
        UnreadableKind("an old Word or Excel file", starting: "\u{D0}\u{CF}\u{11}\u{E0}", remedy: saveAsText),
        UnreadableKind("a rich text (RTF) file", starting: "{\\rtf", remedy: saveAsText),
        UnreadableKind(name: "an XML file", remedy: useExport) {
            $0.opening.hasPrefix("<?xml") && !$0.opening.contains(text: "<html")
                && !ImportFormat.keePassXML.recognises($0)
        },
        UnreadableKind(
            name: "the source of an e-mail, in quoted-printable or Base64",
            remedy: "open it in a mail program, and copy the text from there"
        ) { source in
            let startsWithHeader =
                source.opening.prefix { !$0.isWhitespace }.hasSuffix(":") || source.opening.hasPrefix("from ")
            return startsWithHeader
                && ["quoted-printable", "base64"].contains {
                    source.opening.contains(text: "content-transfer-encoding: " + $0)
                }
        },

        UnreadableKind(
            "a KeePass 1 database", starting: "\u{3}\u{D9}\u{A2}\u{9A}e", remedy: "have KeePassXC save it as .kdbx"),
        UnreadableKind("an app's own SQLite database", starting: "SQLite format", remedy: useExport),
        UnreadableKind("an Apple property list", starting: "bplist", remedy: useExport),
        UnreadableKind(name: "serialised Java data, but no whole FreeOTP backup", remedy: useExport) {
            $0.bytes.starts(with: JavaStringMap.signature) && !ImportFormat.freeOTP.recognises($0)
        },
        UnreadableKind(name: "cotp's own database", remedy: "import what `cotp export` writes") {
            $0.has("version", "nonce", "salt", "cipher")
        },
        UnreadableKind("an Android backup", starting: "ANDROID BACKUP", remedy: useExport),
        UnreadableKind("a program", starting: "\u{7F}ELF", remedy: "check the path"),

        UnreadableKind(
            "encrypted with age", starting: "age-encryption.org/", "-----BEGIN AGE",
            remedy: "pipe it in: `age -d FILE | checkem import -`"),
        UnreadableKind(
            "encrypted with OpenSSL", starting: "Salted__", remedy: "decrypt it, and pipe it to \"checkem import -\""),
        UnreadableKind(name: "an OpenPGP key or signature, and no encrypted message", remedy: "check the path") {
            $0.opening.hasPrefix("-----begin pgp") && !ImportFormat.openPGP.recognises($0)
        },
    ]

    static func of(_ source: Source) -> UnreadableKind? { all.first { $0.matches(source) } }

    var error: ImportError { .otherKind(name, remedy: remedy) }
}

extension UnreadableKind {
    /// A kind that is known by a signature at `offset`. Each character of a signature stands for one byte.
    private init(_ name: String, starting signatures: String..., at offset: Int = 0, remedy: String) {
        let starts = signatures.map { signature in signature.unicodeScalars.map { UInt8(clamping: $0.value) } }
        self.init(name: name, remedy: remedy) { source in
            starts.contains { source.bytes.dropFirst(offset).starts(with: $0) }
        }
    }
}
