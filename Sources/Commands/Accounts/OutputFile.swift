import Session

/// Where `export` and `qr` put what they make: a new file of mode 0600, or standard output.
struct OutputFile {
    /// The file's path, or nil for standard output.
    let path: String?
    private let call: Call

    /// Checks the `--output` option, and refuses an existing file before any passphrase is asked for.
    init(_ option: String?, call: Call) throws(Failure) {
        path = option == "-" ? nil : option
        self.call = call

        if let path, call.host.files.status(path, followingLinks: false) != nil {
            throw Failure("\(path.sanitized) already exists", remedy: "it was left alone; choose another name")
        }
        if option != nil, call.session.isDemo {
            throw Failure("the demo writes no files", remedy: "leave out --output")
        }
    }

    /// The view to show a secret in, if it would otherwise be printed on a terminal.
    var view: SecretView? { path == nil && !call.wantsJSON ? SecretView(call.session) : nil }

    func write(_ bytes: [UInt8]) throws {
        guard let path else {
            call.console.makeOutputPrivate()
            call.console.write(bytes: bytes)
            return try call.console.flush()
        }

        do { try call.host.files.create(path, with: bytes, beforeWriting: call.console.makePrivate) } catch {
            throw error.failure(to: "write \(path.sanitized)")
        }
    }
}
