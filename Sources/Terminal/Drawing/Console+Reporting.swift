import Support

/// Ends a command with a status whose reason has been given already.
package struct QuietExit: Error {
    package let status: ExitStatus

    package init(status: ExitStatus) { self.status = status }
}

extension Console {
    package convenience init(host: Host, origin: Origin) {
        self.init(output: host.output, errors: host.errors, environment: host.environment, origin: origin)
    }

    /// The one place where an error becomes a message and an exit status.
    package func reporting(_ body: () throws -> Void) -> ExitStatus {
        startCommand()
        defer {
            progress(nil)
            Terminal.showTyping()
        }

        do {
            try body()
            try flush()
            return .success
        } catch is ReaderGone {
            return .success
        } catch {
            try? flush()
            if let exit = error as? QuietExit { return exit.status }

            let failure = Failure(reporting: error)
            if failure.status == .interrupted || Signals.isInterrupted { return .interrupted }
            report(failure)
            return failure.status
        }
    }
}
