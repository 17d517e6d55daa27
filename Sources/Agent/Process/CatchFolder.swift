import Game
import Vault

/// Where GETs that were caught while the vault was locked wait for it to be opened.
///
/// It is beside the vault, so that it outlives a reboot. Each catch is a file, so that nobody needs a lock.
package struct CatchFolder: Sendable {
    private static let sizeLimit: Int = 4096

    private let path: String
    /// The folder beside the link that has taken the vault's place, if the vault has been moved since.
    private let formerPath: String?
    private let files: FileSystem

    init(of vault: VaultFile, files: FileSystem) {
        path = vault.path + ".catches"
        formerPath = vault.givenPath == vault.path ? nil : vault.givenPath + ".catches"
        self.files = files
    }

    /// Returns once the catch has reached the disk.
    func store(_ caught: Catch) throws(Failure) {
        do {
            try files.makeFolders(path)
            try files.store(Array(caught.json.bytes), at: path + "/" + caught.ticket.text)
        } catch {
            throw error.failure(to: "save the catch in \(path.sanitized)")
        }
    }

    /// Hands the catches, oldest first, to `record`, and deletes them if that succeeds. Nil if there are none.
    package func drain<Value>(into record: ([Catch]) throws -> Value) throws -> Value? {
        let paths = [path, formerPath].compactMap { $0 }.flatMap { folder in
            ((try? files.names(in: folder)) ?? []).filter { Ticket(text: $0) != nil }.map { folder + "/" + $0 }
        }
        let stored = paths.compactMap { path in read(path).map { (path: path, caught: $0) } }
        guard !stored.isEmpty else { return nil }

        let value = try record(stored.map(\.caught).sorted { $0.span.lowerBound < $1.span.lowerBound })
        for (path, _) in stored { try files.removeIfPresent(path) }
        return value
    }

    private func read(_ path: String) -> Catch? {
        (try? JSON(parsing: files.read(path, at: 0, atMost: Self.sizeLimit))).flatMap(Catch.init(json:))
    }
}

extension Ticket: JSONRepresentable {
    fileprivate init?(text: String) {
        guard let bytes = BinaryText.hex.bytes(text), bytes.count == MemoryLayout<UInt64>.size else { return nil }
        self.init(tag: UInt64(bigEndianBytes: bytes))
    }

    fileprivate var text: String { BinaryText.hex.text(tag.bigEndianBytes) }

    package init?(json: JSON) { self.init(text: json.string ?? "") }

    package var json: JSON { .string(text) }
}

extension Catch: JSONRepresentable {
    package init?(json: JSON) {
        guard let ticket = Ticket(json: json["ticket"]), let start = json["start"].moment,
            let end = json["end"].moment, start < end, let caughtAt = json["caught"].moment
        else { return nil }
        self.init(ticket: ticket, span: start..<end, caughtAt: caughtAt)
    }

    package var json: JSON {
        ["ticket": ticket.json, "start": JSON(span.lowerBound), "end": JSON(span.upperBound), "caught": JSON(caughtAt)]
    }
}
