extension Host {
    private static let noteSizeLimit: Int = 64 << 10

    /// Reads text for a note from standard input, unseen if it is typed. `what` names it in the question.
    func readNoteText(called what: String) throws -> String {
        let bytes: [UInt8]
        if let keyboard = Terminal(input) {
            let question = "Type or paste \(what), then press Ctrl-D (hidden): "
            let typed = try (terminal() ?? keyboard).askHidden(question, limit: Self.noteSizeLimit, until: .controlD)
            bytes = typed.map(Array.init) ?? []
        } else {
            do {
                bytes = try input.readAll(limit: Self.noteSizeLimit)
            } catch {
                guard error == .tooLarge else { throw error.failure(to: "read \(what)") }
                throw Failure("the note is longer than the limit of 64 KiB", remedy: "nothing was changed; shorten it")
            }
        }

        guard let given = String(unicodeFile: bytes) else { throw Failure.notUnicode("the note") }
        return given.replacingOccurrences(of: "\r\n", with: "\n").withoutFinal("\r\n")
    }

    /// Reads a site's recovery codes, one to a line.
    func readRecoveryCodes() throws -> [String] {
        var codes: [String] = []
        try readNoteText(called: "the recovery codes, one to a line").forEachLine { line, _ in
            codes.append(line.trimmed)
        }
        return codes.filter { !$0.isEmpty }
    }
}
