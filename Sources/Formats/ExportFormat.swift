/// A format that `export` can write.
package struct ExportFormat: Sendable {
    package static let all: [ExportFormat] = [.aegis, .uri, .google, .paper]

    package let name: String
    package var canEncrypt: Bool = false
    package var keepsNotesAndGroups: Bool = false
    /// Whether it is a page for a person, which has room for all that no app would read.
    package var isPage: Bool = false
    /// Whether it is meant to be shown as QR codes.
    package var isTransferCodes: Bool = false
    /// What may go wrong at the other end with an account that the format does hold.
    package var caution: @Sendable (Account) -> String? = { _ in nil }
    /// Why the format cannot hold an account, if it cannot.
    package let objection: @Sendable (Account) -> String?
    /// Writes accounts that the format has no objection to. A nil password means plaintext.
    package let write: @Sendable ([Account], _ password: SecretBytes?) throws -> [UInt8]
}
