import Glibc

/// One thing that a `FileProxy` asks of its helper. Both are the same program, so the messages have no version.
///
/// A request is a `Header`, the path and any contents. A reply is an `errno`, a length, and that many bytes.
package struct FileRequest {
    enum Operation: BitwiseCopyable { case resolve, status, names, readPart, readWhole, store, remove, makeFolders }

    private struct Header: BitwiseCopyable {
        let operation: Operation
        let offset: Int
        let count: Int
        let pathSize: Int
        let contentsSize: Int
    }

    private struct ReplyHeader: BitwiseCopyable {
        /// The `errno` of the operation, or zero for success.
        let errorCode: Int32
        let size: Int
    }

    private let header: Header
    private let path: String
    private let contents: [UInt8]

    /// Answers requests until the input ends.
    package static func serve(_ input: Descriptor, to output: Descriptor, using files: FileSystem) throws(SystemError) {
        while let header = try? input.read(Header.self, by: nil) {
            let path = String(utf8: try input.read(exactly: header.pathSize, by: nil))
            let contents = try input.read(exactly: header.contentsSize, by: nil)

            var reply: [UInt8] = []
            var errorCode: Int32 = 0
            do {
                reply = try FileRequest(header: header, path: path, contents: contents).perform(using: files)
            } catch {
                errorCode = error.code
            }

            try output.write(rawBytes(of: ReplyHeader(errorCode: errorCode, size: reply.count)))
            try output.write(reply)
        }
    }

    /// Sends the request and returns the operation's result, success or failure.
    /// Throws only if the helper itself fails.
    func send(to requests: Descriptor, readingReplyFrom replies: Descriptor, by deadline: Deadline) throws(SystemError)
        -> Result<[UInt8], SystemError>
    {
        try requests.write(rawBytes(of: header) + path.utf8, deadline: deadline)
        try requests.write(contents, deadline: deadline)

        let reply = try replies.read(ReplyHeader.self, by: deadline)
        guard reply.errorCode == 0 else { return .failure(SystemError(code: reply.errorCode)) }
        return .success(try replies.read(exactly: reply.size, by: deadline))
    }

    private func perform(using files: FileSystem) throws(SystemError) -> [UInt8] {
        switch header.operation {
        case .resolve: return Array(files.resolve(path).utf8)
        case .status: return rawBytes(of: try files.status(of: path))
        case .names: return try files.names(in: path).flatMap { $0.utf8 + [0] }
        case .readPart: return try files.read(path, at: header.offset, atMost: header.count)
        case .readWhole: return try files.read(path, limit: header.count)
        case .store: try files.store(contents, at: path)
        case .remove: try files.removeIfPresent(path)
        case .makeFolders: try files.makeFolders(path)
        }
        return []
    }
}

extension FileRequest {
    init(_ operation: Operation, _ path: String, offset: Int = 0, count: Int = 0, contents: [UInt8] = []) {
        let header = Header(
            operation: operation, offset: offset, count: count, pathSize: path.utf8.count, contentsSize: contents.count)
        self.init(header: header, path: path, contents: contents)
    }
}

extension FileStatus {
    init?(rawBytes: [UInt8]) {
        guard rawBytes.count == MemoryLayout<Self>.size else { return nil }
        self = rawBytes.withUnsafeBytes { $0.loadUnaligned(as: Self.self) }
    }
}

extension Descriptor {
    fileprivate func read<Value: BitwiseCopyable>(_ type: Value.Type, by deadline: Deadline?) throws(SystemError)
        -> Value
    {
        try read(exactly: MemoryLayout<Value>.size, by: deadline).withUnsafeBytes { $0.loadUnaligned(as: type) }
    }

    fileprivate func read(exactly count: Int, by deadline: Deadline?) throws(SystemError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        var done = 0

        while done < count {
            try wait(until: deadline)
            let added = try checked {
                bytes.withUnsafeMutableBytes { Glibc.read(number, $0.baseAddress.map { $0 + done }, count - done) }
            }
            guard added > 0 else { throw .brokenPipe }
            guard deadline?.hasPassed != true else { throw .timedOut }
            done += added
        }
        return bytes
    }
}

private func rawBytes(of value: some BitwiseCopyable) -> [UInt8] { withUnsafeBytes(of: value, Array.init) }
