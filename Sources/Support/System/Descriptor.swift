import CPlatform
import Glibc

/// An open file, pipe, socket or terminal, closed when the last reference goes.
package final class Descriptor: Sendable {
    private static let largestRead: Int = 32 << 20

    package let number: Int32
    private let isOwned: Bool

    package static let standardInput: Descriptor = Descriptor(borrowing: 0)
    package static let standardOutput: Descriptor = Descriptor(borrowing: 1)
    package static let standardError: Descriptor = Descriptor(borrowing: 2)

    package init(owning number: Int32) {
        self.number = number
        isOwned = true
    }

    package init(borrowing number: Int32) {
        self.number = number
        isOwned = false
    }

    deinit { if isOwned { close(number) } }

    package static func pipe(blockingWrites: Bool = true) throws(SystemError) -> (
        reader: Descriptor, writer: Descriptor
    ) {
        var ends: [Int32] = [-1, -1]
        try checked { ck_pipe(&ends) }
        if !blockingWrites { _ = fcntl(ends[1], F_SETFL, O_NONBLOCK) }
        return (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    /// Takes away what others may do with a regular file. Returns false if they can still read it.
    package func makePrivate() -> Bool {
        var status = stat()
        guard fstat(number, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_mode & 0o077 != 0 else {
            return true
        }
        if status.st_uid == geteuid() { fchmod(number, 0o600) }

        // Some file systems, such as FAT, report success and change nothing.
        return fstat(number, &status) == 0 && status.st_mode & 0o044 == 0
    }

    /// The path of the terminal device, or nil if this is not a terminal.
    package var terminalPath: String? {
        var name = [CChar](repeating: 0, count: 256)
        guard ttyname_r(number, &name, name.count) == 0 else { return nil }
        return String(cText: name)
    }

    /// What one `read` gives; empty at the end of the input.
    package func read(atMost count: Int) throws(SystemError) -> [UInt8] {
        try [UInt8](receivingAtMost: count) { Glibc.read(number, $0, count) }
    }

    /// Reads everything up to the end. More than `limit` bytes throws `tooLarge`, so an endless stream stops there.
    package func readAll(limit: Int, timeout: Duration? = nil) throws(SystemError) -> [UInt8] {
        let deadline = timeout.map(Deadline.init(in:))
        var bytes: [UInt8] = []

        // A file is asked for whole, so that it is never copied.
        var status = stat()
        let size = fstat(number, &status) == 0 ? min(Int(status.st_size), limit, Self.largestRead) : 0

        while true {
            try wait(until: deadline)
            // Past a file's size, a read only confirms the end. A pipe has no size, and gives much at a time.
            let piece = try read(atMost: size > 0 ? max(size - bytes.count, 4096) : 65_536)
            if piece.isEmpty { return bytes }
            guard piece.count <= limit - bytes.count else { throw .tooLarge }
            if bytes.isEmpty { bytes = piece } else { bytes += piece }
        }
    }

    /// One line without its ending, or nil at the end of the input. Nothing past the line is consumed.
    package func readLine(limit: Int, deadline: Deadline? = nil) throws(SystemError) -> SecretBytes? {
        let line = SecretBuffer()
        while line.last != UInt8(ascii: "\n") {
            guard line.count <= limit else { throw .tooLarge }
            try wait(until: deadline)
            if try line.read(from: self, atMost: 1) == 0 { break }
        }

        if line.count == 0 { return nil }
        for ending in "\n\r".utf8 where line.last == ending { line.removeLast() }
        return line.bytes
    }

    package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

    package func write(_ bytes: some Collection<UInt8>, deadline: Deadline? = nil) throws(SystemError) {
        var sent = 0
        while sent < bytes.count {
            do {
                sent += try writeSome(bytes, from: sent)
            } catch .wouldBlock {
                try wait(toWrite: true, until: deadline)
            }
        }
    }

    /// One `write` of the bytes from `offset` on. Returns how many went.
    package func writeSome(_ bytes: some Collection<UInt8>, from offset: Int) throws(SystemError) -> Int {
        let outcome = bytes.withContiguousStorageIfAvailable { buffer in
            Result { () throws(SystemError) in
                try checked { Glibc.write(number, buffer.baseAddress?.advanced(by: offset), buffer.count - offset) }
            }
        }
        guard let outcome else { return try writeSome(Array(bytes), from: offset) }
        return try outcome.get()
    }

    /// Overwrites the file in place, for a file that is locked through this descriptor.
    package func replaceContents(with bytes: [UInt8]) throws(SystemError) {
        try checked { lseek(number, 0, SEEK_SET) }
        try write(bytes)
        try checked { ftruncate(number, bytes.count) }
    }

    /// Waits until the descriptor is ready. Ctrl-C, where it is being caught, ends the wait.
    package func wait(toWrite: Bool = false, until deadline: Deadline?) throws(SystemError) {
        while Poll.wait([Poll.Interest(self, toWrite: toWrite)], for: deadline?.remaining).isEmpty {
            if Signals.isInterrupted { throw SystemError(code: EINTR) }
            if deadline?.hasPassed == true { throw .timedOut }
        }
    }
}

extension SecretBuffer {
    /// Appends what one `read` gives, and returns how much that was.
    package func read(from descriptor: Descriptor, atMost limit: Int = .max) throws(SystemError) -> Int {
        try append { end, room throws(SystemError) in
            try checked { Glibc.read(descriptor.number, end, min(limit, room)) }
        }
    }
}

extension [UInt8] {
    /// The bytes that a call such as `read` gives. Clearing the room first would touch every page, however little arrives.
    init(receivingAtMost count: Int, from call: (UnsafeMutableRawPointer?) -> Int) throws(SystemError) {
        var received: Result<Int, SystemError> = .success(0)
        self.init(unsafeUninitializedCapacity: count) { room, filled in
            received = Result { () throws(SystemError) in try checked { call(room.baseAddress) } }
            filled = (try? received.get()) ?? 0
        }
        _ = try received.get()
    }
}
