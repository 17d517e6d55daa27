/// What one exchange with the sync folder found.
package struct SyncReport: Sendable {
    /// One file in the folder, and the machine behind it.
    package struct Machine: Sendable {
        package let file: String
        /// The machine's host name, if one of its files has been read and said so.
        package let name: String?
        package let written: Moment
        package let standing: Standing
    }

    /// A sync file's status, as this copy sees it. The raw values are those of `sync --json`.
    package enum Standing: String, Sendable {
        case own = "this machine"
        case merged
        /// Under a passphrase that this machine has to be given.
        case locked
        /// Under a passphrase that has been replaced. Its machine has to be given the new one.
        case outdated
        case unusable
    }

    package var machines: [Machine] = []
    /// The problems found. It is empty only if this machine is both sending and receiving.
    package var problems: [SyncProblem] = []
    /// Whether the vault adopted a passphrase that was changed elsewhere.
    package var hasAdoptedPassphrase: Bool = false
}
