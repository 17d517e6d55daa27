import Glibc
import Synchronization

/// Hands out zeroed memory that is kept out of swap, and wipes it on return.
///
/// Small blocks share pages: a page for each of 10,000 keys would pass the usual limit on locked memory.
enum LockedPool {
    /// The shared memory that is not in use, as addresses.
    private struct Spare {
        /// The blocks that have been given back, indexed by the logarithm of their size.
        var blocks: [[UInt]] = Array(repeating: [], count: largestSharedBlock.trailingZeroBitCount + 1)
        /// The part of the newest slab that has never been handed out.
        var fresh: Range<UInt> = 0..<0

        mutating func take(_ size: Int) -> UInt {
            if let block = blocks[size.trailingZeroBitCount].popLast() { return block }

            if fresh.count < size {
                let slab = UInt(bitPattern: LinuxPages.map(slabSize))
                fresh = slab..<slab + UInt(slabSize)
            }
            defer { fresh = fresh.dropFirst(size) }
            return fresh.lowerBound
        }
    }

    /// Enough for an ordinary vault, since mapping and locking take four system calls.
    private static let slabSize: Int = 16_384
    private static let smallestBlock: Int = 32
    private static let largestSharedBlock: Int = 2048
    private static let spare: Mutex<Spare> = Mutex(Spare())

    static func allocate(_ count: Int) -> UnsafeMutableRawPointer {
        let size = blockSize(for: count)
        guard size <= largestSharedBlock else { return LinuxPages.map(size) }

        // An address is never zero, but only an optional pointer can be made from a number.
        return UnsafeMutableRawPointer(bitPattern: spare.withLock { $0.take(size) }) ?? LinuxPages.map(size)
    }

    static func release(_ block: UnsafeMutableRawPointer, count: Int) {
        let size = blockSize(for: count)
        explicit_bzero(block, size)
        if size > largestSharedBlock {
            munmap(block, size)
        } else {
            let address = UInt(bitPattern: block)
            spare.withLock { $0.blocks[size.trailingZeroBitCount].append(address) }
        }
    }

    /// The size of the block that holds `count` bytes. Shared blocks come in powers of two.
    private static func blockSize(for count: Int) -> Int {
        guard count <= largestSharedBlock else { return count }

        var size = smallestBlock
        while size < count { size *= 2 }
        return size
    }
}

/// Pages that Linux keeps out of swap, core dumps and child processes.
enum LinuxPages {
    static func map(_ size: Int) -> UnsafeMutableRawPointer {
        let pages = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        guard let pages, pages != MAP_FAILED else { fatalError("out of memory") }

        // Past RLIMIT_MEMLOCK the pages stay unlocked, which beats refusing to open the vault.
        mlock(pages, size)
        madvise(pages, size, MADV_DONTDUMP)
        madvise(pages, size, MADV_DONTFORK)
        return pages
    }
}
