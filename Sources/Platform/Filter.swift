import Basics

/// Another program, run for what it makes of its input.
package struct Filter {
    /// How the program ended.
    package struct Ending {
        package let status: Int
        /// The start of its standard error, line by line.
        package let messages: [String]
    }

    private static let messageLimit: Int = 65_536

    private let program: String
    private let arguments: [String]
    private let environment: [String: String]
    /// The program's descriptor 3.
    package var secondInput: Descriptor?
    package var timeLimit: Duration?

    package init(_ program: String, arguments: [String], environment: [String: String]) {
        self.program = program
        self.arguments = arguments
        self.environment = environment
    }

    /// Hands on the output as it comes. If `receive` throws, or time runs out, the program is killed.
    package func run(on input: [UInt8], receive: ([UInt8]) throws -> Void) throws -> Ending {
        let running = try start(with: input)
        do {
            let messages = try follow(running, receive: receive)
            return Ending(
                status: try running.child.wait(), messages: String(utf8: messages).components(separatedBy: "\n"))
        } catch {
            running.child.kill()
            throw error
        }
    }

    private struct Running {
        let child: Subprocess
        let feed: Feed
        let output: Descriptor
        let errors: Descriptor
    }

    /// Our copies of the child's ends close on return, so that its exit shows as the end of both streams.
    private func start(with input: [UInt8]) throws(SystemError) -> Running {
        let (inputReader, feed) = try Feed.pipe(of: input)
        let output = try Descriptor.pipe()
        let errors = try Descriptor.pipe()
        let child = try Subprocess(
            program, arguments: arguments, environment: environment,
            descriptors: [inputReader, output.writer, errors.writer, secondInput])
        return Running(child: child, feed: feed, output: output.reader, errors: errors.reader)
    }

    private func follow(_ running: Running, receive: ([UInt8]) throws -> Void) throws -> [UInt8] {
        let deadline = timeLimit.map(Deadline.init(in:))
        var open = [running.output, running.errors]
        var messages: [UInt8] = []

        while !open.isEmpty {
            running.feed.advance()
            let ready = Poll.wait(running.feed.interests + open.map { Poll.Interest($0) }, for: .milliseconds(200))
            if Signals.isInterrupted { throw Failure.interrupted }
            if deadline?.hasPassed == true { throw SystemError.timedOut }

            for stream in open where ready.contains(stream.number) {
                let piece = try stream.read(atMost: 65_536)
                if piece.isEmpty {
                    open.removeAll { $0 === stream }
                } else if stream === running.output {
                    try receive(piece)
                } else if messages.count < Self.messageLimit {
                    messages += piece
                }
            }
        }
        return messages
    }
}
