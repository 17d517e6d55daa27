/// Whole operations on files that others write too, and that may be on a network. `FileProxy` gives them a time limit.
package protocol SharedFiles: Sendable {
    func resolve(_ path: String) throws(SystemError) -> String
    func status(of path: String) throws(SystemError) -> FileStatus
    func names(in folder: String) throws(SystemError) -> [String]
    /// Reads part of a regular file.
    func read(_ path: String, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8]
    func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8]
    /// Replaces the file atomically, and returns once that has reached the disk.
    func store(_ bytes: [UInt8], at path: String) throws(SystemError)
    func removeIfPresent(_ path: String) throws(SystemError)
    func makeFolders(_ path: String) throws(SystemError)
}

extension FileSystem: SharedFiles {
    package func resolve(_ path: String) -> String { resolved(path) }

    package func status(of path: String) throws(SystemError) -> FileStatus {
        try calls.status(path, followingLinks: true)
    }

    package func names(in folder: String) throws(SystemError) -> [String] { try calls.names(in: folder) }

    package func read(_ path: String, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8] {
        try calls.read(calls.open(path, for: .readingWithoutWaiting), at: offset, atMost: count)
    }

    package func store(_ bytes: [UInt8], at path: String) throws(SystemError) {
        try replace(path, with: bytes)
        try flushFolder(path.folder)
    }
}
