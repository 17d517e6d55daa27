import Accounts
import CSodium
import Support
import TestSupport
import Vault

extension FuzzTarget {
    /// The header and the lengths. Each input is tried as it is, and with the checksum that lets it past the first check.
    static let vaultFile: FuzzTarget = FuzzTarget(
        name: "header", seeds: [Unsealed.format1(Array("{}".utf8)), Unsealed.format2(Array("{}".utf8))]
    ) { bytes in
        for file in [bytes, Unsealed.checksummed(bytes)] {
            guard let sealed = try? SealedVault(bytes: file) else { continue }

            precondition(sealed.kdf.kibibytes <= 2 << 20 && sealed.kdf.passes <= 8)
            precondition(sealed.recoveryKeyDates.count <= 64)
            _ = try? sealed.open(with: Unsealed.key()).contents.finds
            _ = try? sealed.open(with: Unsealed.recoveryKey)
        }
    }

    /// What lies inside the encryption, in both formats. In format 2, the input is the passphrase slot's ring too.
    static let vaultDocument: FuzzTarget = FuzzTarget(
        name: "vault", seeds: [Array(Samples.vaultDocument.utf8)]
    ) { bytes in
        for file in [Unsealed.format1(bytes), Unsealed.format2(bytes)] {
            var state = try SealedVault(bytes: Unsealed.checksummed(file)).open(with: Unsealed.key())
            var editor = VaultEditor(state.vault, at: .zero)
            _ = (
                editor.contents.finds, editor.contents.settings[.grace], try editor.add([Account(uri: Samples.uris[0])])
            )

            for (index, entry) in editor.contents.entries.prefix(3).enumerated() {
                try editor.move(entry.id, to: index + 1)
                if entry.generator.counter != nil { _ = try editor.takeCounter(of: entry.id) }
            }

            state.vault = editor.vault
            let again = try? SealedVault(sealing: state).open(with: Unsealed.key())
            precondition(again?.contents.entries == editor.contents.entries)
        }
    }
}

/// Files laid out by hand, under keys and nonces that are all zeros, and without their checksums.
private enum Unsealed {
    static let recoveryKey: RecoveryKey = RecoveryKey()

    static func key() throws -> VaultKey {
        guard let key = VaultKey(json: try JSON(confidential: FuzzTarget.keyJSON.utf8)) else { preconditionFailure() }
        return key
    }

    static func checksummed(_ body: [UInt8]) -> [UInt8] {
        var sum = zeros(32)
        crypto_generichash(&sum, 32, body, UInt64(body.count), nil, 0)
        return body + sum
    }

    static func format1(_ document: [UInt8]) -> [UInt8] {
        header(format: 1) + box(document, authenticating: header(format: 1) + zeros(24))
    }

    static func format2(_ document: [UInt8]) -> [UInt8] {
        let note = Array(#"{"folder":"/s","file":"a.checkem","revision":"ab","known":["ab"]}"#.utf8)
        let parts = [
            note, zeros(88), box(document, authenticating: Array("document".utf8)),
            box(document, authenticating: Array("collection".utf8)),
        ]
        let start = header(format: 2) + zeros(8) + parts.flatMap(withLength)

        let dataKey = Array(#"{"secret":"\#(String(repeating: "0", count: 64))""#.utf8)
        let ring = document.count > 2 ? Array(",".utf8) + document.dropFirst() : Array("}".utf8)
        return start + withLength(box(dataKey + ring, authenticating: start))
    }

    private static func header(format: UInt32) -> [UInt8] {
        Array("checkem\0".utf8) + [format, 8, 1].flatMap(\.bigEndianBytes) + zeros(16)
    }

    private static func box(_ text: [UInt8], authenticating extra: [UInt8]) -> [UInt8] {
        var sealed = zeros(text.count + 16)
        crypto_aead_xchacha20poly1305_ietf_encrypt(
            &sealed, nil, text, UInt64(text.count), extra, UInt64(extra.count), nil, zeros(24), zeros(32))
        return zeros(24) + sealed
    }

    private static func withLength(_ part: [UInt8]) -> [UInt8] { UInt32(part.count).bigEndianBytes + part }

    private static func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: count) }
}
