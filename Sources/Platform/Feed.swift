import Libc

/// Input for a child that may be more than its pipe holds, and that the child need not read.
package final class Feed {
    /// Nil once all has gone or the child has stopped reading. Closing it is what tells the child that there is no more.
    private var pipe: Descriptor?
    private let bytes: [UInt8]
    private var sent: Int = 0

    package var interests: [Poll.Interest] { pipe.map { [Poll.Interest($0, toWrite: true)] } ?? [] }

    /// Sends what can go without waiting.
    package func advance() {
        do {
            while let pipe, sent < bytes.count { sent += try pipe.writeSome(bytes, from: sent) }
            pipe = nil
        } catch {
            if error != .wouldBlock { pipe = nil }
        }
    }

    /// A feed, and the end from which a child reads it.
    static func pipe(of bytes: [UInt8]) throws(SystemError) -> (reader: Descriptor, feed: Feed) {
        let (reader, writer) = try Descriptor.pipe()
        try checked { fcntl(writer.number, F_SETFL, O_NONBLOCK) }
        return (reader, Feed(bytes, into: writer))
    }

    private init(_ bytes: [UInt8], into pipe: Descriptor) {
        self.bytes = bytes
        self.pipe = pipe
    }
}

extension Subprocess {
    /// Starts a program, and returns it with the feed to its standard input and the pipe from its standard output.
    package static func conversing(
        _ program: String, arguments: [String], environment: [String: String], errors: Descriptor?, detached: Bool,
        input: [UInt8]
    ) throws(SystemError) -> (child: Subprocess, feed: Feed, output: Descriptor) {
        let (reader, feed) = try Feed.pipe(of: input)
        let (child, output) = try reading(
            program, arguments: arguments, environment: environment, input: reader, errors: errors, detached: detached)
        return (child, feed, output)
    }
}
