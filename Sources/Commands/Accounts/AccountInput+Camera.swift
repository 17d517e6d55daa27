import Basics
import Drawing
import Interchange
import Platform

extension AccountInput {
    func scanWithCamera(into imported: inout ImportedEntries) throws {
        guard let program = Subprocess.find("zbarcam", environment: call.host.environment) else {
            throw Failure(
                "scanning with a camera needs zbarcam",
                remedy: "install the zbar-tools package, or take a photo and add that")
        }

        call.console.tip("Hold the QR code up to the camera. Ctrl-C gives up.")
        // Without --nodbus, zbarcam broadcasts the key to every program on the system bus. Without -Sbinary, it guesses
        // at the encoding, and takes UTF-8 for Big5.
        let options = ["--nodbus", "--raw", "-Sdisable", "-Sqrcode.enable", "-Sbinary"]
        let display = call.host.variable("DISPLAY") == nil ? ["--nodisplay"] : []
        let (child, output) = try Subprocess.reading(
            program, arguments: options + display,
            environment: call.host.environment)
        defer { child.kill() }

        try Signals.catchingInterrupts {
            // A Google export can be several codes, so it reads on until it has them all.
            while imported.entryCount == 0 || !imported.missingTransferCodes.isEmpty,
                let text = nextText(from: output)
            {
                try imported.takeURIs(in: text) { _ in nil }
                if let missing = imported.missingTransferCodes.first {
                    call.console.tip(missing.problem + ". Show the next.")
                }
            }
        }

        guard imported.entryCount > 0 else {
            throw Failure(
                "zbarcam ended without reading a QR code",
                remedy: "run `zbarcam --nodbus` to see whether it finds your camera")
        }

        // Ctrl-C has only stopped the wait for more codes.
        Signals.take(.interrupted)
    }

    /// What zbarcam prints in one go. Some versions end a code with no line end, so only a pause shows where it stops.
    private func nextText(from output: Descriptor) -> String? {
        var bytes: [UInt8] = []
        var pause: Deadline?

        while bytes.count < 1 << 20, (try? output.wait(until: pause)) != nil,
            let piece = try? output.read(atMost: 8192), !piece.isEmpty
        {
            bytes += piece
            pause = Deadline(in: .milliseconds(200))
        }
        return bytes.isEmpty ? nil : String(fileContents: bytes)
    }
}
