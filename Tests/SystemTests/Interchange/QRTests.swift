import Accounts
import Support
import TestSupport
import Testing
import Vault

@testable import Formats
@testable import TestKit

struct QRTests {
    private static let text = "otpauth://totp/Café 東京:zoë?secret=\(Samples.key)"
    private let machine: Machine

    init() throws {
        machine = try Machine()
        try machine.home.write("one.png", bytes: QRCode(Self.text).png())
        try machine.home.write("two.png", bytes: QRCode(uri("second")).png())
    }

    /// The accounts that `add` finds in a picture. The real program reads it, since a debug build takes seconds.
    private func accounts(in picture: String) throws -> [Account] {
        try machine.home.checkem("add", picture)
        return try machine.home.openVault(machine.home.vaultKey()).contents.entries.map(\.account)
    }

    @Test(
        .needs(.imageMagick),
        arguments: [
            "one.png -negate png:out", "one.png -transparent white png:out",
            "one.png -negate -transparent black png:out",
            "one.png -sample 12.5% png:out", "one.png -trim +repage png:out", "one.png -resize 30% -quality 60 jpg:out",
            "-size 3840x2160 xc:gray40 one.png -geometry +2900+1500 -composite png:out", "one.png -depth 16 png48:out",
            "one.png -colorspace CMYK jpg:out",
            "one.png -trim +repage -bordercolor gray15 -border 90 png:out",
            "one.png -trim +repage -resize 43% -bordercolor black -border 300 -fill white -draw 'rectangle 9,9 500,60' jpg:out",
            "one.png -trim +repage -negate -bordercolor white -border 90 png:out",
            "one.png -resize 300% -virtual-pixel white -distort Perspective '0,0 90,60 900,0 840,20 0,900 40,860 900,900 880,800' -rotate 14 -blur 0x3 +level 25%,80% jpg:out",
        ])
    func awkwardPicturesAreRead(recipe: String) throws {
        try #require(try machine.home.shell("convert " + recipe).status == 0)
        #expect(try accounts(in: "./out") == [Account(uri: Self.text)])
    }

    @Test(.needs(.imageMagick))
    func severalCodesInOnePictureAndAPictureOnStandardInput() throws {
        try machine.home.shell(
            #"convert one.png \( two.png -negate \) -append png:- | checkem --passphrase-file passphrase add -"#)
        #expect(try machine.labels().sorted() == ["Café 東京:zoë", "second"])
    }

    @Test(
        .needs(.imageMagick),
        arguments: ["-negate", "-resize 250% -blur 0x5", "-trim +repage -bordercolor black -border 60"])
    func aSecondCodeOnAWholeScreenIsNotLeftOut(spoiling: String) throws {
        try machine.home.shell(
            "convert -size 1920x1080 xc:white one.png -geometry +100+100 -composite \\( two.png \(spoiling) \\) -geometry +900+50 -composite out.png"
        )
        #expect(try accounts(in: "out.png").count == 2)
    }

    @Test(.needs(.imageMagick))
    func picturesWithNoKeySayWhatToDo() throws {
        let png = try machine.home.bytes("one.png")
        try machine.home.shell("convert -size 200x200 xc:white blank.png; convert one.png small.jpg")
        var huge = try machine.home.bytes("small.jpg")
        let frame = try #require(huge.indices.first { huge[$0...].starts(with: [0xFF, 0xC0]) })
        huge[frame + 5..<frame + 9] = [0x50, 0, 0x50, 0]
        let cases = [
            (try QRCode("https://fern.test/app").png(), "authenticator app"),
            (try QRCode("phonefactor://activate_account").png(), "different authenticator"),
            (try machine.home.bytes("blank.png"), "no QR code"), (Array(png.prefix(200)), "damaged"),
            (huge, "100 megapixels"),
        ]
        for (bytes, words) in cases {
            #expect(
                try machine.run("add", machine.home.write("picture", bytes: bytes)).failed(1, saying: words), "\(words)"
            )
        }
    }

    @Test(arguments: ["C.UTF-8", "C"])
    func ourOwnCodesDecode(locale: String) throws {
        machine.home.environment["LANG"] = locale
        try machine.ok("add", "-", input: uri("Café:zoë", key: "MFRGG==="))
        try machine.ok("qr", "cafe", "--output", machine.home.path + "/own.png")
        let wanted = [
            "otpauth://totp/Caf%C3%A9:zo%C3%AB?secret=MFRGG&issuer=Caf%C3%A9&algorithm=SHA1&digits=6&period=30"
        ]
        #expect(try QRReader().texts(inImage: machine.home.bytes("own.png")) == wanted)

        let paper = "\u{1B}[38;5;16;48;5;231m"
        let ink = "\u{1B}[48;5;16m"
        let rows = try machine.ok("qr", "cafe").lines.flatMap { line -> [[UInt8]] in
            let cells = try #require(line.after(prefix: paper)?.cut(at: "\u{1B}[0m")?.before)
            if locale == "C" {
                return [
                    cells.replacingOccurrences(of: ink + "  " + paper, with: "#").replacingOccurrences(
                        of: "  ", with: " "
                    ).map {
                        $0 == "#" ? 0 : 255
                    }
                ]
            }
            return ["█▀", "█▄"].map { dark in cells.map { dark.contains($0) ? 0 : 255 } }
        }
        #expect(rows.firstIndex { $0.contains(0) } == 4)
        #expect(rows[4].firstIndex(of: 0) == 4)
        let picture = GrayImage(width: rows[0].count, height: rows.count, pixels: rows.flatMap { $0 }).enlarged(by: 4)
        #expect(try QRReader().texts(inImage: picture.png()) == wanted)
    }

    /// There is no camera here, so a script plays zbarcam, with zbarimg as its decoder.
    @Test(.needs(.zbar))
    func theCameraHelperIsKeptOffTheBusAndEnded() throws {
        try machine.home.write("seen.png", bytes: QRCode("otpauth://totp/Müller?secret=MFRGG").png())
        try machine.home.write(
            "bin/zbarcam",
            "#!/bin/sh\necho \"$@\" >~/arguments; echo $$ >~/pid; zbarimg -q \"$@\" ~/seen.png; exec sleep 600\n")
        try machine.home.shell("chmod +x bin/zbarcam")
        try machine.home.checkem("add", "--camera")
        #expect(try machine.labels() == ["Müller"])
        #expect(machine.home.text("arguments").contains(text: "--nodbus"))
        try eventually("zbarcam ended") {
            processFigure("VmRSS", of: Int(machine.home.text("pid").trimmed) ?? 1) == nil
        }
    }

    @Test(
        .needs(.imageMagick),
        arguments: [
            ("convert one.png bmp:-", "BMP"), ("convert one.png tiff:-", "TIFF"), ("convert one.png pgm:-", "PNM"),
            ("convert one.png gif:-", "GIF"), ("tar c one.png", "tar archive"), ("echo '<?xml ?><svg/>'", "SVG"),
            ("printf 'Content-Transfer-Encoding: quoted-printable\\n\\notpauth://totp/a?secret=3DMFRGG'", "e-mail"),
        ])
    func aKindOfFileThatIsNotReadIsNamed(recipe: String, name: String) throws {
        try machine.home.shell(recipe + " >file")

        #expect(try machine.run("add", machine.home.path + "/file").failed(1, saying: name))
    }

    @Test func aShortageOfMemoryIsCalledThat() throws {
        let ente = Samples.encryptedShells[1].replacingOccurrences(of: "65536", with: String(1 << 30))
        try machine.home.write("ente", ente)
        try machine.home.write("large.png", bytes: GrayImage(width: 9000, height: 9000, filledWith: 255).png())

        for file in ["ente --file-passphrase-file passphrase", "large.png"] {
            let outcome = try machine.home.shell(
                "ulimit -v 400000; checkem --passphrase-file passphrase import " + file)
            #expect(outcome.failed(1, saying: "memory is short"), "\(outcome.errors)")
        }
    }

    @Test(.needs(.imageMagick))
    func aCodeWithNoMarginIsReadBesideAnOrdinaryOne() throws {
        try machine.home.shell("convert one.png -trim +repage -bordercolor black -border 90 two.png -append png:both")

        #expect(try importedEntries(machine.home.bytes("both")).accounts.count == 2)
    }

    @Test func aDataURIIsReadAsItsPicture() throws {
        let text = try "data:image/png;base64," + BinaryText.base64.text(QRCode(Samples.uri).png()) + "\n"
        #expect(try importedEntries(text).accounts == [Account(uri: Samples.uri)])
    }
}
