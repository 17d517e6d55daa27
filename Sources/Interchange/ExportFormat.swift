import OneTimeCodes
import Platform

/// A way out of the vault.
public struct ExportFormat: Sendable {
    public static let all: [ExportFormat] = [.aegis, .uri, .google]

    public let name: String
    public var canEncrypt: Bool = false
    public var keepsNotesAndGroups: Bool = false
    /// What may go wrong at the other end with an account that the format does hold.
    public var caution: @Sendable (Account) -> String? = { _ in nil }
    /// Why the format cannot hold an account, if it cannot.
    public let objection: @Sendable (Account) -> String?
    /// Given only accounts that it has no objection to. A nil password means plaintext.
    public let write: @Sendable ([Account], _ password: SecretBytes?) throws -> [UInt8]
}
