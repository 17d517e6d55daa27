import Synchronization

/// Has a helper process touch the files, so that a folder which never answers costs only a bounded wait.
///
/// A thread would not do. Once a FUSE server has taken a request, no signal ends the wait for its reply, and a process
/// cannot exit while one of its threads waits. The helper holds no secret, and none of our streams.
package final class FileProxy: SharedFiles {
    /// The running helper, with our ends of its standard input and output.
    private struct Helper {
        let process: Subprocess
        let requests: Descriptor
        let replies: Descriptor
    }

    private struct State {
        var timeLeft: Duration = .zero
        var helper: Helper?
        /// A helper that was killed but may be stuck in the kernel. While it is, a new one would only get stuck too.
        var abandoned: Subprocess?
    }

    /// The command by which this program calls `FileRequest.serve`. The helper is started when it is first needed.
    package static let helperCommand: String = "serve-files"

    private let executable: String
    private let state: Mutex<State> = Mutex(State())

    package init(executable: String = ThisProcess.executable) { self.executable = executable }

    /// Sets how long all requests from now on may wait in total. Past that, each throws `timedOut`.
    package func allow(_ time: Duration) { state.withLock { $0.timeLeft = time } }

    /// Starts the helper now, so that it gets ready while the caller does something else.
    package func prepare() {
        state.withLock { if $0.helper == nil, $0.abandoned == nil { $0.helper = try? start() } }
    }

    package func resolve(_ path: String) throws(SystemError) -> String {
        // The helper has another working folder.
        let absolute = path.hasPrefix("/") ? path : FileSystem().resolved(".") + "/" + path
        return String(utf8: try send(FileRequest(.resolve, absolute)))
    }

    package func status(of path: String) throws(SystemError) -> FileStatus {
        guard let status = FileStatus(rawBytes: try send(FileRequest(.status, path))) else { throw .inputOutput }
        return status
    }

    package func names(in folder: String) throws(SystemError) -> [String] {
        try send(FileRequest(.names, folder)).split(separator: 0).map { String(utf8: $0) }
    }

    package func read(_ path: String, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8] {
        try send(FileRequest(.readPart, path, offset: offset, count: count))
    }

    package func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8] {
        try send(FileRequest(.readWhole, path, count: limit))
    }

    package func store(_ bytes: [UInt8], at path: String) throws(SystemError) {
        try send(FileRequest(.store, path, contents: bytes))
    }

    package func removeIfPresent(_ path: String) throws(SystemError) { try send(FileRequest(.remove, path)) }

    package func makeFolders(_ path: String) throws(SystemError) { try send(FileRequest(.makeFolders, path)) }

    @discardableResult
    private func send(_ request: FileRequest) throws(SystemError) -> [UInt8] {
        try state.withLock { state throws(SystemError) in
            guard state.timeLeft > .zero, state.abandoned?.isRunning != true else { throw .timedOut }
            state.abandoned = nil

            let deadline = Deadline(in: state.timeLeft)
            defer { state.timeLeft = deadline.remaining }

            let helper = if let running = state.helper, running.process.isRunning { running } else { try start() }
            state.helper = helper

            do throws(SystemError) {
                return try request.send(to: helper.requests, readingReplyFrom: helper.replies, by: deadline)
            } catch {
                helper.process.kill()
                state.abandoned = error == .timedOut ? helper.process : nil
                state.helper = nil
                throw error
            }
        }.get()
    }

    private func start() throws(SystemError) -> Helper {
        let requests = try Descriptor.pipe(blockingWrites: false)
        let replies = try Descriptor.pipe()
        let process = try Subprocess.startHelper(
            executable, arguments: [Self.helperCommand],
            environment: ThisProcess.environment.filter { $0.key == "LD_LIBRARY_PATH" },
            descriptors: [requests.reader, replies.writer, nil])
        return Helper(process: process, requests: requests.writer, replies: replies.reader)
    }
}
