import Glibc
import Synchronization

/// Hands out zeroed memory that is kept out of swap, and wipes it on return.
///
/// Small blocks share pages: a page for each of 10,000 keys would pass the usual limit on locked memory.
enum LockedPool {
    private static let slabSize: Int = 4096
    private static let smallestBlock: Int = 32
    private static let largestSharedBlock: Int = 2048
    /// The addresses of the unused shared blocks, indexed by the logarithm of their size.
    private static let freeBlocks: Mutex<[[UInt]]> = Mutex(Array(repeating: [], count: slabSize.trailingZeroBitCount))

    static func allocate(_ count: Int) -> UnsafeMutableRawPointer {
        let size = blockSize(for: count)
        if size > largestSharedBlock { return LinuxPages.map(size) }

        let reused = freeBlocks.withLock { $0[size.trailingZeroBitCount].popLast() }
        if let block = reused.flatMap(UnsafeMutableRawPointer.init(bitPattern:)) { return block }

        let slab = LinuxPages.map(slabSize)
        let others = stride(from: size, to: slabSize, by: size).map { UInt(bitPattern: slab + $0) }
        freeBlocks.withLock { $0[size.trailingZeroBitCount] += others }
        return slab
    }

    static func release(_ block: UnsafeMutableRawPointer, count: Int) {
        let size = blockSize(for: count)
        explicit_bzero(block, size)
        if size > largestSharedBlock {
            munmap(block, size)
        } else {
            let address = UInt(bitPattern: block)
            freeBlocks.withLock { $0[size.trailingZeroBitCount].append(address) }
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
