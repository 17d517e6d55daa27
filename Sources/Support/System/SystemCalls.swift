import CPlatform
import Glibc

/// What a file is opened for.
package enum OpenMode: Sendable {
    case reading
    /// Non-blocking reading, for a path that might be a pipe with no writer.
    case readingWithoutWaiting
    /// A new file of mode 0600; an existing one is an error.
    case creating
    /// A file of mode 0600 that exists only to be locked.
    case locking
    case folder
}

/// What `stat` says of a file.
package struct FileStatus: Equatable, Sendable, BitwiseCopyable {
    /// The type of a file.
    package enum Kind: Sendable, BitwiseCopyable { case file, folder, link, other }

    package let kind: Kind
    package let permissions: Int
    package let owner: Int
    package let size: Int
    package let device: UInt
    package let inode: UInt
    package let modified: Int
    package let modifiedNanoseconds: Int

    init(_ status: stat) {
        kind =
            switch status.st_mode & S_IFMT {
            case S_IFREG: .file
            case S_IFDIR: .folder
            case S_IFLNK: .link
            default: .other
            }
        permissions = Int(status.st_mode & 0o777)
        owner = Int(status.st_uid)
        size = Int(status.st_size)
        device = UInt(status.st_dev)
        inode = UInt(status.st_ino)
        modified = status.st_mtim.tv_sec
        modifiedNanoseconds = status.st_mtim.tv_nsec
    }
}

/// The file system, one system call to a method, so that a test can make any of them fail.
package protocol SystemCalls: Sendable {
    func open(_ path: String, for mode: OpenMode) throws(SystemError) -> Descriptor
    func read(_ file: Descriptor, limit: Int) throws(SystemError) -> [UInt8]
    func read(_ file: Descriptor, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8]
    /// Writes once and returns the count, which may be fewer bytes than it was given.
    func write(_ bytes: ArraySlice<UInt8>, to file: Descriptor) throws(SystemError) -> Int
    func flush(_ file: Descriptor) throws(SystemError)
    /// Takes an exclusive lock. Throws `wouldBlock` while another process holds it.
    func lock(_ file: Descriptor) throws(SystemError)
    func rename(_ path: String, to newPath: String) throws(SystemError)
    func remove(_ path: String) throws(SystemError)
    func makeFolder(_ path: String) throws(SystemError)
    func status(_ path: String, followingLinks: Bool) throws(SystemError) -> FileStatus
    func names(in folder: String) throws(SystemError) -> [String]
    func target(ofLink path: String) throws(SystemError) -> String
}

/// The real file system.
package struct POSIXCalls: SystemCalls {
    package init() {}

    package func open(_ path: String, for mode: OpenMode) throws(SystemError) -> Descriptor {
        let flags =
            switch mode {
            case .reading: O_RDONLY
            case .readingWithoutWaiting: O_RDONLY | O_NONBLOCK
            case .creating: O_WRONLY | O_CREAT | O_EXCL
            case .locking: O_RDWR | O_CREAT | O_NOFOLLOW
            case .folder: O_RDONLY | O_DIRECTORY
            }
        return Descriptor(owning: try checked { Glibc.open(path, flags | O_CLOEXEC | O_NOCTTY, 0o600) })
    }

    package func read(_ file: Descriptor, limit: Int) throws(SystemError) -> [UInt8] { try file.readAll(limit: limit) }

    package func read(_ file: Descriptor, at offset: Int, atMost count: Int) throws(SystemError) -> [UInt8] {
        try [UInt8](receivingAtMost: count) { pread(file.number, $0, count, offset) }
    }

    package func write(_ bytes: ArraySlice<UInt8>, to file: Descriptor) throws(SystemError) -> Int {
        try file.writeSome(bytes, from: 0)
    }

    package func flush(_ file: Descriptor) throws(SystemError) {
        do {
            try checked { fsync(file.number) }
        } catch  where error.code == EINVAL {
            // Some network and FUSE file systems cannot flush a folder, and have nothing better to offer.
        }
    }

    package func lock(_ file: Descriptor) throws(SystemError) { try checked { flock(file.number, LOCK_EX | LOCK_NB) } }

    package func rename(_ path: String, to newPath: String) throws(SystemError) {
        try checked { Glibc.rename(path, newPath) }
    }

    package func remove(_ path: String) throws(SystemError) { try checked { unlink(path) } }

    package func makeFolder(_ path: String) throws(SystemError) { try checked { mkdir(path, 0o700) } }

    package func status(_ path: String, followingLinks: Bool) throws(SystemError) -> FileStatus {
        var status = stat()
        try checked { fstatat(AT_FDCWD, path, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) }
        return FileStatus(status)
    }

    package func names(in folder: String) throws(SystemError) -> [String] {
        guard let stream = opendir(folder) else { throw SystemError(code: errno) }

        defer { closedir(stream) }
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var names: [String] = []

        while let entry = readdir(stream) {
            names.append(String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    package func target(ofLink path: String) throws(SystemError) -> String {
        var target = [CChar](repeating: 0, count: Int(PATH_MAX))
        let count = try checked { readlink(path, &target, target.count) }
        return String(cText: target.prefix(count))
    }
}
