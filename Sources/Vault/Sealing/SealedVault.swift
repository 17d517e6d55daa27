/// A vault as it lies on disk, checked as far as it can be without a key. docs/vault-format.md gives the layout.
package final class SealedVault: Sendable {
    /// What follows the header.
    enum Body: Sendable {
        case format1(box: ArraySlice<UInt8>)
        case format2(Parts)
    }

    /// The parts of format 2, in their order.
    struct Parts: Sendable {
        let recoverySlots: [RecoverySlot]
        let document: ArraySlice<UInt8>
        let collection: ArraySlice<UInt8>
        /// Every byte before the passphrase slot.
        let authenticated: ArraySlice<UInt8>
        let passphraseSlot: ArraySlice<UInt8>
    }

    static let magic: [UInt8] = Array("checkem\0".utf8)
    static let newestFormat: Int = 2
    static let checksumSize: Int = 32
    /// How many bytes of the checksum make a revision.
    static let revisionSize: Int = 16
    private static let generations: Range<UInt64> = 0..<(1 << 62)

    package let bytes: [UInt8]
    package let kdf: KDFParameters
    /// The passphrase generation in the header. It is not to be trusted until the file has been opened.
    let generation: Int
    let body: Body

    package static func isVault(_ bytes: [UInt8]) -> Bool { bytes.starts(with: magic) }

    /// Parses a vault file. The checksum is what tells damage from a wrong passphrase.
    ///
    /// A caller that has the right key may leave it unchecked, since opening authenticates everything before it.
    package init(bytes: [UInt8], checksChecksum: Bool = true) throws(VaultError) {
        let strayBytes = zip(bytes, Self.magic).count { $0 != $1 }
        guard strayBytes <= 1 else { throw .notAVault }

        let covered = bytes.dropLast(Self.checksumSize)
        let isSound =
            !checksChecksum
            || Sodium.hash(bytes, count: covered.count, size: Self.checksumSize).elementsEqual(
                bytes.suffix(Self.checksumSize))
        guard strayBytes == 0, isSound else { throw .damaged }

        var rest = covered.dropFirst(Self.magic.count)
        let format = try rest.takeNumber()
        guard format <= Self.newestFormat else { throw .newerFormat(version: format) }
        guard format > 0 else { throw .damaged }

        self.bytes = bytes
        kdf = try KDFParameters(
            kibibytes: rest.takeNumber(), passes: rest.takeNumber(), salt: Array(rest.take(Sodium.saltSize)))
        guard format > 1 else {
            guard rest.count >= Sodium.nonceSize + Sodium.tagSize else { throw .damaged }
            generation = 0
            body = .format1(box: rest)
            return
        }

        let claimed = UInt64(bigEndianBytes: try rest.take(8))
        guard Self.generations.contains(claimed) else { throw .damaged }
        generation = Int(claimed)
        body = .format2(try Self.parts(in: rest, of: bytes))
    }

    package var isFormat1: Bool { if case .format1 = body { true } else { false } }

    /// An id for this version of the file. It differs after every write, and says nothing about the contents.
    package var revision: String { BinaryText.hex.text(bytes.suffix(Self.revisionSize)) }

    var header: FileHeader { FileHeader(revision: revision, keyID: kdf.id, generation: generation) }

    /// When each recovery key that opens the file was made, newest first.
    package var recoveryKeyDates: [Moment] { parts?.recoverySlots.map(\.made) ?? [] }

    var parts: Parts? { if case .format2(let parts) = body { parts } else { nil } }

    private static func parts(in body: ArraySlice<UInt8>, of file: [UInt8]) throws(VaultError) -> Parts {
        var rest = body
        // Releases up to 1.2.0 kept a note on syncing here.
        _ = try rest.takePart()
        let recoverySlots = try RecoverySlot.all(in: rest.takePart())
        let document = try rest.takePart()
        let collection = try rest.takePart()
        let authenticated = file[..<rest.startIndex]
        let passphraseSlot = try rest.takePart()
        guard rest.isEmpty else { throw .damaged }

        return Parts(
            recoverySlots: recoverySlots, document: document, collection: collection,
            authenticated: authenticated, passphraseSlot: passphraseSlot)
    }
}

/// What can be told of a whole file without its key. Anyone could have written it.
struct FileHeader: Equatable, Sendable {
    var revision: String = ""
    var keyID: String = ""
    var generation: Int = 0

    /// A sort key that is greater for a later passphrase.
    var rank: (Int, String) { (generation, keyID) }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func take(_ length: Int) throws(VaultError) -> ArraySlice<UInt8> {
        guard length <= count else { throw .damaged }

        defer { self = dropFirst(length) }
        return prefix(length)
    }

    fileprivate mutating func takeNumber() throws(VaultError) -> Int { Int(bigEndianBytes: try take(4)) }

    fileprivate mutating func takePart() throws(VaultError) -> ArraySlice<UInt8> { try take(takeNumber()) }
}
