import Glibc

/// How much more memory this process can have.
package enum Memory {
    /// Whether the system would grant that many bytes now. Swift ends the process when an allocation fails, so work
    /// whose size a file decides asks first.
    package static func canSpare(_ byteCount: Int) -> Bool {
        let size = max(1, byteCount)
        let pages = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        guard let pages, pages != MAP_FAILED else { return false }

        munmap(pages, size)
        return true
    }
}
