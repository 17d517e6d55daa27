import Support
import Synchronization

/// The real file system, but for the calls that are told to fail.
final class FaultyCalls: SystemCalls {
    enum Fault: Sendable {
        /// The call with this number fails, and later ones work.
        case once(Int, SystemError)
        /// Nothing works from this call on, which is also how a crash looks to the disk.
        case from(Int, SystemError)
        /// No file can be made in this folder.
        case creating(in: String)
        /// Every write takes a few bytes.
        case shortWrites
    }

    private let real = POSIXCalls()
    private let fault: Fault?
    private let log = Mutex<[String]>([])

    init(_ fault: Fault? = nil) { self.fault = fault }

    var calls: [String] { log.withLock { $0 } }

    private func enter(_ name: String = #function) throws(SystemError) {
        let number = log.withLock {
            $0.append(String(name.prefix { $0 != "(" }))
            return $0.count - 1
        }
        if case .once(number, let error) = fault { throw error }
        if case .from(...number, let error) = fault { throw error }
    }

    func open(_ path: String, for mode: OpenMode) throws(SystemError) -> Descriptor {
        try enter()
        if case .creating(in: path.folder) = fault, mode == .creating { throw .readOnly }
        return try real.open(path, for: mode)
    }

    func read(_ file: Descriptor, limit: Int) throws(SystemError) -> [UInt8] {
        try enter()
        return try real.read(file, limit: limit)
    }

    func read(_ file: Descriptor, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8] {
        try enter("pread")
        return try real.read(file, at: offset, atMost: count)
    }

    func write(_ bytes: ArraySlice<UInt8>, to file: Descriptor) throws(SystemError) -> Int {
        try enter()
        // Even a sound disk may take part of a write, so a failure can come with half a file written.
        if case .shortWrites = fault { return try real.write(bytes.prefix(7), to: file) }
        return try real.write(bytes.startIndex == 0 ? bytes.prefix(bytes.count / 2 + 1) : bytes, to: file)
    }

    func flush(_ file: Descriptor) throws(SystemError) { try enter() }

    func lock(_ file: Descriptor) throws(SystemError) {
        try enter()
        try real.lock(file)
    }

    func rename(_ path: String, to newPath: String) throws(SystemError) {
        try enter()
        try real.rename(path, to: newPath)
    }

    func remove(_ path: String) throws(SystemError) {
        try enter()
        try real.remove(path)
    }

    func makeFolder(_ path: String) throws(SystemError) {
        try enter()
        try real.makeFolder(path)
    }

    func status(_ path: String, followingLinks: Bool) throws(SystemError) -> FileStatus {
        try enter()
        return try real.status(path, followingLinks: followingLinks)
    }

    func names(in folder: String) throws(SystemError) -> [String] {
        try enter()
        return try real.names(in: folder)
    }

    func target(ofLink path: String) throws(SystemError) -> String { try real.target(ofLink: path) }
}
