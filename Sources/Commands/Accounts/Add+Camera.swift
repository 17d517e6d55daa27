import Interchange
import Platform
import Text

extension Call {
    func scanWithCamera(into harvest: inout Harvest) throws {
        guard let program = Subprocess.find("zbarcam", environment: host.environment) else {
            throw Failure(
                "scanning with a camera needs zbarcam",
                remedy: "install the zbar-tools package, or take a photo and add that")
        }
        console.tip("Hold the QR code up to the camera. Ctrl-C gives up.")
        // Without --nodbus, zbarcam broadcasts the key to every program on the system bus.
        let display = host.variable("DISPLAY") == nil ? ["--nodisplay"] : []
        let (child, output) = try Subprocess.reading(
            program, arguments: ["--nodbus", "--raw", "-Sdisable", "-Sqrcode.enable"] + display,
            environment: host.environment)
        defer { child.kill() }
        try Signals.catchingInterrupts {
            // A Google export can be several codes, so it reads on until it has them all.
            while harvest.entryCount == 0 || !harvest.missingTransferCodes.isEmpty,
                let line = try? output.readLine(limit: 8192)
            {
                if !line.isEmpty { try harvest.takeURIs(in: String(utf8: line)) { _ in nil } }
                if let missing = harvest.missingTransferCodes.first {
                    console.tip(missing.problem + ". Show the next.")
                }
            }
        }
        guard harvest.entryCount == 0 else { return _ = Signals.take(.interrupted) }
        throw Failure(
            "zbarcam ended without reading a QR code",
            remedy: "run `zbarcam --nodbus` to see whether it finds your camera")
    }
}
