import COnDemand

/// A ZIP archive, unpacked in memory through libarchive.
struct ZipArchive {
    /// A file in the archive, as the index describes it.
    struct Member {
        let name: String
        let size: Int
        let isEncrypted: Bool
        /// The member's position among all entries, folders included.
        fileprivate let position: Int
    }

    private static let mostEntries: Int = 100_000
    /// libarchive's `AE_IFREG`, a macro that Swift cannot import.
    private static let regularFile: mode_t = 0o100000

    private var library: ck_archive = ck_archive()
    private let source: Source

    init(_ source: Source) throws(Failure) {
        self.source = source
        guard ck_load_archive(&library) else {
            throw Failure("reading ZIP archives needs libarchive", remedy: "install the libarchive13 package")
        }
    }

    func members() throws -> [Member] {
        var members: [Member] = []
        try forEachEntry(password: nil) { _, entry, position in
            guard library.entry_filetype(entry) == Self.regularFile else { return }

            let name = library.entry_pathname(entry).map(String.init(cString:))
            members.append(
                Member(
                    name: name ?? "file \(position + 1)", size: Int(clamping: library.entry_size(entry)),
                    isEncrypted: library.entry_is_encrypted(entry) != 0, position: position))
        }
        return members
    }

    /// The unpacked members.
    /// The size limit is on all of them together, and since the index can lie, what comes out is counted too.
    func contents(of members: [Member]) throws -> [[UInt8]] {
        guard members.reduce(0, { $0 + Double($1.size) }) <= Double(Source.sizeLimit) else {
            throw ImportError.tooLargeInside
        }
        guard members.contains(where: \.isEncrypted) else { return try unpack(members, password: nil) }
        return try source.decrypt { try unpack(members, password: $0) }
    }

    private func unpack(_ members: [Member], password: SecretBytes?) throws -> [[UInt8]] {
        let wanted = Set(members.map(\.position))
        var contents: [[UInt8]] = []
        var room = Source.sizeLimit
        var piece = [UInt8](repeating: 0, count: 65_536)

        try forEachEntry(password: password) { archive, entry, position in
            guard wanted.contains(position) else { return }

            var bytes: [UInt8] = []
            while case let count = library.read_data(archive, &piece, piece.count), count != 0 {
                guard count > 0 else { throw fault(in: archive, isEncrypted: library.entry_is_encrypted(entry) != 0) }
                guard count <= room else { throw ImportError.tooLargeInside }
                room -= count
                bytes += piece.prefix(count)
            }
            contents.append(bytes)
        }
        return contents
    }

    /// The error for libarchive's last failure.
    /// ZIP's old cipher lets one wrong password in 256 through, to fail as damage would.
    private func fault(in archive: OpaquePointer, isEncrypted: Bool) -> ImportError {
        let reason =
            library.error_string(archive).map(String.init(cString:))?.trimmed.sanitized ?? "it cannot be unpacked"
        if reason.contains(text: "Incorrect passphrase") { return .wrongPassword }
        if reason.contains(text: "nsupported") {
            return .otherKind("packed in a way that libarchive cannot read (\(reason))", remedy: "unpack it first")
        }
        return isEncrypted ? .wrongPasswordOrDamaged : .damaged(reason)
    }

    private func forEachEntry(
        password: SecretBytes?,
        _ body: (_ archive: OpaquePointer, _ entry: OpaquePointer, _ position: Int) throws -> Void
    ) throws {
        try withOpenArchive(password: password) { archive in
            for position in 0...Self.mostEntries {
                var entry: OpaquePointer?
                // libarchive gives no name that the locale cannot write.
                let status = withUTF8Locale { library.read_next_header(archive, &entry) }
                if status == ARCHIVE_EOF { return }

                guard status >= ARCHIVE_WARN, let entry else { throw fault(in: archive, isEncrypted: false) }
                try body(archive, entry, position)
            }
            throw ImportError.tooManyFiles(limit: Self.mostEntries)
        }
    }

    /// Opens the archive for `body`, with only the reader that starts from the index.
    /// The streaming reader would take half of a truncated archive for the whole.
    private func withOpenArchive(password: SecretBytes?, _ body: (OpaquePointer) throws -> Void) throws {
        guard let archive = library.read_new() else { throw ImportError.outOfMemory(bytes: 1 << 20) }
        defer { _ = library.read_free(archive) }
        _ = library.read_support_format_zip_seekable(archive)

        if let password {
            let terminated = SecretBuffer()
            terminated.append(contentsOf: password)
            terminated.append(0)
            _ = terminated.bytes.withPointer {
                library.read_add_passphrase(archive, UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
            }
        }

        try source.bytes.withUnsafeBytes { bytes in
            let status =
                source.path.map { library.read_open_filename(archive, $0, 65_536) }
                ?? library.read_open_memory(archive, bytes.baseAddress, bytes.count)
            guard status == ARCHIVE_OK else { throw ImportError.damaged("it is cut short, or its index is garbled") }
            try body(archive)
        }
    }
}
