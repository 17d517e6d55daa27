import Glibc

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
