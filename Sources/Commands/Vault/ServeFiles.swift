import Terminal

/// The helper that touches the sync folder for a `FileProxy`.
struct ServeFiles: Command {
    static let about: About = About(
        FileProxy.helperCommand, topic: nil, summary: "Read and write files for another checkem")

    func run(_ call: Call) throws {
        guard !call.host.input.isTerminal else { throw Advice.notForUsers }
        ThisProcess.setName("checkem-files")
        try FileRequest.serve(call.host.input, to: call.host.output, using: call.host.files)
    }
}
