import Glibc

/// How much more memory this process can have.
package enum Memory {
    package static func shortage(of byteCount: Int) -> Failure {
        Failure(
            "memory is short: reading it needs about \((byteCount >> 20).grouped) MiB",
            remedy: "close other programs or raise `ulimit -v`, then try again; a picture can be cropped")
    }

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
