import Terminal

/// Reads a snapshot while someone waits for a code. Deriving its key can take seconds, and cannot be interrupted, so that
/// runs on a thread which is left behind if the user presses Esc.
package struct SlowReading {
    /// The user has chosen not to wait.
    struct Skipped: Reportable {
        let report: Failure = Failure(
            "you skipped it, so a code may be out of date", remedy: "`checkem import` reads it")
    }

    /// Work whose result passes between two threads. The waiting one reads it only after the other has ended.
    private final class Job<Value>: @unchecked Sendable {
        let work: () throws -> Value
        var result: Result<Value, any Error> = .failure(Skipped())
        /// The pipe's end whose closing says that the work is done.
        var signal: Descriptor?

        init(_ work: @escaping () throws -> Value, signal: Descriptor) {
            self.work = work
            self.signal = signal
        }
    }

    /// How long reading may take before anything is shown.
    private static let quietTime: Duration = .milliseconds(200)

    private let terminal: Terminal
    /// Shows the progress and handles any keys, without waiting. It returns false to skip the file.
    private let goesOn: (_ progress: String) throws -> Bool

    package init(on terminal: Terminal, goesOn: @escaping (_ progress: String) throws -> Bool) {
        self.terminal = terminal
        self.goesOn = goesOn
    }

    /// Progress on the line of messages, or nil if nobody is there to see it.
    init?(_ session: Session) {
        guard session.console.messageDisplay.canRedraw, let terminal = session.host.terminal(), terminal.isOurs else {
            return nil
        }
        self.init(on: terminal) { progress in
            session.console.progress(Styled(" " + progress, .dim))
            let hasKeys = !Poll.wait([Poll.Interest(terminal.descriptor)], for: .zero).isEmpty
            return try !hasKeys || terminal.descriptor.read(atMost: 64) != [0x1B]
        }
    }

    func run<Value>(reading name: String, _ work: @escaping () throws -> Value) throws -> Value {
        let (done, job) = try Self.job(for: work)
        let thread = WorkerThread {
            job.result = Result(catching: job.work)
            job.signal = nil
        }
        guard let thread else { return try work() }

        try terminal.withHiddenKeys {
            let start = SystemClock().uptime
            while Poll.wait([Poll.Interest(done)], for: .milliseconds(50)).isEmpty {
                if Signals.isInterrupted { throw Failure.interrupted }
                let waited = SystemClock().uptime - start
                let progress = "Reading \(name.sanitized), \(waited.wholeSeconds) s. Esc skips it."
                if waited > Self.quietTime, try !goesOn(progress) { throw Skipped() }
            }
        }
        thread.join()
        return try job.result.get()
    }

    private static func job<Value>(for work: @escaping () throws -> Value) throws -> (done: Descriptor, Job<Value>) {
        let (reader, writer) = try Descriptor.pipe()
        return (reader, Job(work, signal: writer))
    }
}
