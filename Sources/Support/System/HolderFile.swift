import CPlatform
import Glibc

/// A file by which processes that hold something can be told to let go, and be seen to have done so.
///
/// Each holder keeps a shared lock on it, which the kernel drops if the holder dies. To revoke is to make the file one
/// byte longer. It is all holes, so that works on a full disk too.
package struct HolderFile: Sendable {
    package let path: String

    package init(path: String) { self.path = path }

    /// Becomes a holder of this file, and of any of the `others` that it can. Revoking any of them revokes the hold.
    package func join(along others: [HolderFile] = []) throws(SystemError) -> Hold {
        let watch = try? ChangeWatch()
        let memberships = [try join(watchedBy: watch)] + others.compactMap { try? $0.join(watchedBy: watch) }
        return Hold(memberships: memberships, watch: memberships.allSatisfy(\.isWatched) ? watch : nil)
    }

    private func join(watchedBy watch: ChangeWatch?) throws(SystemError) -> Hold.Membership {
        let file = try POSIXCalls().open(path, for: .locking)
        let isWatched = (try? watch?.add(file: path)) != nil
        let status = try file.status()
        try checked { flock(file.number, LOCK_SH) }

        return Hold.Membership(path: path, file: file, joined: status, isWatched: isWatched)
    }

    /// Tells every holder to let go. Returns whether there were any.
    package func revoke() throws(SystemError) -> Bool {
        guard try isHeld() else { return false }

        let file = try POSIXCalls().open(path, for: .locking)
        let size = try file.status().size
        try checked { ftruncate(file.number, size + 1) }
        return true
    }

    package func isHeld() throws(SystemError) -> Bool {
        // Over NFS, an exclusive lock needs the right to write.
        let number = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)

        do {
            let file =
                number >= 0 ? Descriptor(owning: number) : try POSIXCalls().open(path, for: .readingWithoutWaiting)
            try POSIXCalls().lock(file)
            return false
        } catch .notFound {
            return false
        } catch .wouldBlock {
            return true
        }
    }
}

/// One process's place in a `HolderFile`. It lasts as long as this object does.
package final class Hold: Sendable {
    /// How often to poll the file when it cannot be watched for changes.
    package static let pollInterval: Duration = .seconds(1)

    /// A shared lock on one file, and the file as it was when that was taken.
    fileprivate struct Membership {
        let path: String
        let file: Descriptor
        let joined: FileStatus
        let isWatched: Bool
    }

    private let memberships: [Membership]
    private let watch: ChangeWatch?

    fileprivate init(memberships: [Membership], watch: ChangeWatch?) {
        self.memberships = memberships
        self.watch = watch
    }

    /// Whether the hold has been revoked. It also is once a file has gone, since nobody could then reach this holder.
    package var isRevoked: Bool {
        watch?.acknowledge()
        return memberships.contains { membership in
            let present = FileSystem().status(membership.path, followingLinks: false)
            return present?.inode != membership.joined.inode || present?.size != membership.joined.size
        }
    }

    /// What to poll to learn that `isRevoked` may have changed. Nil if the system has no watch to spare.
    package var interest: Poll.Interest? { watch.map { Poll.Interest($0.descriptor) } }
}

/// Turns the revoking of a hold into a Ctrl-C for as long as it exists, which ends any long wait in the process.
package final class RevocationAlarm {
    private var stopper: Descriptor?
    private let thread: WorkerThread

    package init?(for hold: Hold) {
        guard let (stop, stopper) = try? Descriptor.pipe() else { return nil }

        let thread = WorkerThread {
            while !hold.isRevoked {
                let interests = [Poll.Interest(stop), hold.interest].compactMap { $0 }
                if Poll.wait(interests, for: Hold.pollInterval).contains(stop.number) { return }
            }
            // A single interrupt may come just before a wait begins, and be missed by it.
            repeat { Signals.interrupt() } while Poll.wait([Poll.Interest(stop)], for: .milliseconds(200)).isEmpty
        }
        guard let thread else { return nil }

        self.stopper = stopper
        self.thread = thread
    }

    deinit {
        stopper = nil
        thread.join()
    }
}

extension Descriptor {
    fileprivate func status() throws(SystemError) -> FileStatus {
        var status = stat()
        try checked { fstat(number, &status) }
        return FileStatus(status)
    }
}
