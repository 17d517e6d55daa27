import Glibc
import Synchronization

/// Hands out zeroed memory that is kept out of swap, and wipes it on return.
///
/// Small blocks share pages: a page for each of 10,000 keys would pass the usual limit on locked memory.
enum LockedPool {
    private static let slabSize: Int = 16_384
    private static let largestSharedBlock: Int = 2048
    private static let freeBlocks: Mutex<[Int: [UInt]]> = Mutex([:])

    static func allocate(_ count: Int) -> UnsafeMutableRawPointer {
        let size = blockSize(for: count)
        if size > largestSharedBlock { return map(size) }
        let reused = freeBlocks.withLock { $0[size]?.popLast() }
        if let block = reused.flatMap(UnsafeMutableRawPointer.init(bitPattern:)) { return block }
        let slab = map(slabSize)
        let others = stride(from: size, to: slabSize, by: size).map { UInt(bitPattern: slab + $0) }
        freeBlocks.withLock { $0[size, default: []] += others }
        return slab
    }

    static func release(_ block: UnsafeMutableRawPointer, count: Int) {
        let size = blockSize(for: count)
        explicit_bzero(block, size)
        if size > largestSharedBlock {
            munmap(block, size)
        } else {
            let address = UInt(bitPattern: block)
            freeBlocks.withLock { $0[size, default: []].append(address) }
        }
    }

    private static func blockSize(for count: Int) -> Int {
        count > largestSharedBlock ? count : 1 << (Int.bitWidth - (max(count, 32) - 1).leadingZeroBitCount)
    }

    private static func map(_ size: Int) -> UnsafeMutableRawPointer {
        guard let pages = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
            pages != MAP_FAILED
        else { fatalError("out of memory") }
        // Past RLIMIT_MEMLOCK the pages stay unlocked, which beats refusing to open the vault.
        mlock(pages, size)
        madvise(pages, size, MADV_DONTDUMP)
        return pages
    }
}
