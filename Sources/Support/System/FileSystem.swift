import Glibc

/// Whole-file operations, built on calls that a test can replace.
package struct FileSystem: Sendable {
    package let calls: any SystemCalls

    package init(calls: any SystemCalls = POSIXCalls()) { self.calls = calls }

    package func status(_ path: String, followingLinks: Bool = true) -> FileStatus? {
        try? calls.status(path, followingLinks: followingLinks)
    }

    package func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8] {
        try calls.read(calls.open(path, for: .reading), limit: limit)
    }

    /// Makes the folder and its missing parents, each of mode 0700.
    package func makeFolders(_ path: String) throws(SystemError) {
        guard status(path) == nil, path.folder != path else { return }
        try makeFolders(path.folder)
        do { try calls.makeFolder(path) } catch .exists { return }
        try flushFolder(path.folder)
    }

    /// Writes a new file of mode 0600, never over an existing one, and leaves nothing behind on failure.
    package func create(_ path: String, with bytes: [UInt8], beforeWriting: (Descriptor) -> Void = { _ in })
        throws(SystemError)
    {
        let file = try calls.open(path, for: .creating)
        beforeWriting(file)
        do {
            var rest = bytes[...]
            while !rest.isEmpty { rest = rest.dropFirst(try calls.write(rest, to: file)) }
            try calls.flush(file)
        } catch {
            try? calls.remove(path)
            throw error
        }
    }

    /// Swaps in new contents atomically; `flushFolder` then makes that survive a power cut.
    ///
    /// The temporary file has a fixed name so that a killed writer's is cleared by the next. Writers must hold a lock.
    package func replace(_ path: String, with bytes: [UInt8], draftName: String? = nil) throws(SystemError) {
        let draft = path.folder + "/." + (draftName ?? path.fileName) + ".tmp"
        try removeIfPresent(draft)
        try create(draft, with: bytes)

        do {
            try calls.rename(draft, to: path)
        } catch {
            try? calls.remove(draft)
            throw error
        }
    }

    /// Replaces a small file that need not outlast a power cut. Writers need no lock.
    package func publish(_ text: String, at path: String) throws(SystemError) {
        let draft = "\(path.folder)/.\(path.fileName).\(ThisProcess.id)"
        try removeIfPresent(draft)
        try calls.open(draft, for: .creating).write(text)
        try calls.rename(draft, to: path)
    }

    /// Makes `path` a symbolic link to `target`, in one step if it is a link to something else.
    package func link(_ path: String, to target: String) throws(SystemError) {
        guard (try? calls.target(ofLink: path)) != target else { return }
        let draft = "\(path.folder)/.\(path.fileName).\(ThisProcess.id)"
        try removeIfPresent(draft)
        try checked { symlink(target, draft) }
        try calls.rename(draft, to: path)
    }

    package func flushFolder(_ path: String) throws(SystemError) { try calls.flush(calls.open(path, for: .folder)) }

    package func removeIfPresent(_ path: String) throws(SystemError) {
        do { try calls.remove(path) } catch .notFound {}
    }

    package func removeEmptyFolder(_ path: String) { rmdir(path) }

    /// Takes an exclusive lock, which lasts until the descriptor is closed or its process dies.
    package func lock(_ path: String, timeout: Duration) throws(SystemError) -> Descriptor {
        let file = try calls.open(path, for: .locking)
        let deadline = Deadline(in: timeout)

        while true {
            do {
                try calls.lock(file)
                return file
            } catch .wouldBlock {
                guard !deadline.hasPassed, !Signals.isInterrupted else { throw .timedOut }
                SystemClock().sleep(for: .milliseconds(Int.random(in: 1...8)))
            }
        }
    }

    /// The absolute path with every link followed. Unlike `realpath`, it allows for parts that do not exist yet.
    package func resolved(_ path: String) -> String {
        let start = path.utf8.first == UInt8(ascii: "/") ? path : "/proc/self/cwd/" + path
        var pending = Array(start.pathParts.reversed())
        var done: [String] = []
        var linksLeft = 40

        while let part = pending.popLast() {
            if part == ".." {
                _ = done.popLast()
            } else if linksLeft > 0,
                let target = try? calls.target(ofLink: "/" + (done + [part]).joined(separator: "/"))
            {
                linksLeft -= 1
                if target.utf8.first == UInt8(ascii: "/") { done = [] }
                pending += target.pathParts.reversed()
            } else if part != "." {
                done.append(part)
            }
        }
        return "/" + done.joined(separator: "/")
    }
}

extension String {
    /// The path without its last part.
    package var folder: String {
        guard let slash = utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
        return slash == startIndex ? "/" : String(Substring(utf8[..<slash]))
    }

    package var fileName: String { pathParts.last ?? self }

    var pathParts: [String] { utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) } }
}
