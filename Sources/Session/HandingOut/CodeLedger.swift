import Agent

/// Which codes have been handed out on this machine, in the order that they were.
///
/// The file is a row of tags, each keyed with an account's secret. So it names no account and holds no code or time.
package struct CodeLedger {
    /// One code that was handed out.
    private struct Record: Equatable {
        static let size: Int = 16

        let account: UInt64
        /// The code's tag. It is zero for HOTP, whose counter already prevents reuse.
        let code: UInt64
    }

    /// How many of the newest records are kept. The rest are dropped once there are twice as many.
    private static let keptCount: Int = 1024

    private let holders: KeyHolders
    private let files: FileSystem

    /// Creates the ledger of a vault. Throws for the demo, which writes nothing.
    package init(for session: Session) throws(Failure) {
        holders = try session.agent.holders
        files = session.host.files
    }

    /// Notes that the code is being handed out. Returns false if it has been before.
    func record(_ code: TimedCode?, of generator: Generator) throws -> Bool {
        let record = makeRecord(of: code, from: generator)
        return try withFile { file, records, isWhole throws(SystemError) in
            let isNew = code == nil || !records.contains(record)

            if !isWhole || records.count >= 2 * Self.keptCount {
                try file.replaceContents(with: Self.bytes(of: records.suffix(Self.keptCount) + [record]))
            } else if records.last != record {
                try file.write(Self.bytes(of: [record]))
            }
            return isNew
        }
    }

    /// Whether the time-based code for that moment has been handed out.
    package func hasHandedOut(codeOf generator: Generator, at time: Moment) -> Bool {
        guard let code = generator.code(at: time) else { return false }
        let record = makeRecord(of: code, from: generator)
        return (try? withFile { _, records, _ in records.contains(record) }) ?? false
    }

    /// The entries with the most recently used first, and the unused ones in their given order.
    package func byRecentUse(_ entries: [Entry]) -> [Entry] {
        let records = (try? withFile { _, records, _ in records }) ?? []
        guard !records.isEmpty else { return entries }

        let lastUses = Dictionary(zip(records.map(\.account), 1...)) { _, later in later }
        let ranked = entries.map { (entry: $0, lastUse: lastUses[tag(of: $0.generator)] ?? 0) }
        return ranked.sorted { $0.lastUse > $1.lastUse }.map(\.entry)
    }

    private func makeRecord(of code: TimedCode?, from generator: Generator) -> Record {
        let name = code.map { "code \($0.text) from \(($0.start + generator.offset).unixSeconds)" }
        return Record(account: tag(of: generator), code: name.map { tag($0, of: generator) } ?? 0)
    }

    private func tag(of generator: Generator) -> UInt64 { tag("account \(generator.type)", of: generator) }

    private func tag(_ name: String, of generator: Generator) -> UInt64 {
        generator.algorithm.tag(of: "ledger: \(name)", key: generator.secret)
    }

    /// Runs `body` with the ledger file locked and positioned at its end, and with the records that it holds.
    private func withFile<Value>(
        _ body: (Descriptor, [Record], _ isWhole: Bool) throws(SystemError) -> Value
    ) throws(Failure) -> Value {
        let action = "note which codes have been handed out"
        let path = try holders.inFirstUsablePlace(to: action) { stem throws(SystemError) in
            _ = try files.calls.open(stem + ".handed-out", for: .locking)
            return stem + ".handed-out"
        }

        do {
            let file = try files.lock(path, timeout: .seconds(2))
            let bytes = try files.calls.read(file, limit: 1 << 20)
            return try body(file, Self.records(in: bytes), bytes.count.isMultiple(of: Record.size))
        } catch {
            throw error.failure(to: action)
        }
    }

    private static func records(in bytes: [UInt8]) -> [Record] {
        bytes.withUnsafeBytes { raw in
            stride(from: 0, through: raw.count - Record.size, by: Record.size).map { offset in
                Record(
                    account: raw.loadUnaligned(fromByteOffset: offset, as: UInt64.self).bigEndian,
                    code: raw.loadUnaligned(fromByteOffset: offset + 8, as: UInt64.self).bigEndian)
            }
        }
    }

    private static func bytes(of records: some Sequence<Record>) -> [UInt8] {
        records.flatMap { $0.account.bigEndianBytes + $0.code.bigEndianBytes }
    }
}
