/// Reads QR codes through zbarcam.
package struct Camera {
    private struct Enough: Error {}

    private let program: Program

    package init(on host: Host) throws(Failure) {
        // Without --nodbus, zbarcam broadcasts the key to every program on the system bus. Without -Sbinary, it guesses
        // at the encoding, and takes UTF-8 for Big5.
        let options = ["--nodbus", "--raw", "-Sdisable", "-Sqrcode.enable", "-Sbinary"]
        let display = host.variable("DISPLAY") == nil ? ["--nodisplay"] : []
        program = try Program(
            "zbarcam", options + display, environment: host.environment, neededTo: "scan with a camera",
            package: "zbar-tools")
    }

    /// Hands each code's text to `wantsMore`, until that returns false or zbarcam ends. Ctrl-C throws.
    package func scan(_ wantsMore: (String) throws -> Bool) throws {
        var bytes: [UInt8] = []
        var pause = Deadline(in: .zero)

        do {
            try program.run { piece in
                bytes += piece
                pause = Deadline(in: .milliseconds(200))
            } check: {
                // Some versions end a code with no line end, so only a pause shows where it stops.
                guard !bytes.isEmpty, pause.hasPassed || bytes.count > 1 << 20 else { return }
                defer { bytes = [] }
                guard try wantsMore(String(fileContents: bytes)) else { throw Enough() }
            }
            if !bytes.isEmpty { _ = try wantsMore(String(fileContents: bytes)) }
        } catch is Enough {}
    }
}
