import Basics

extension VaultFile {
    /// The warning for a vault file that is older than its backups, and so gets no new ones. Nil for any other.
    ///
    /// It goes by the headers, so it needs no key.
    package var oldFileWarning: Failure? {
        guard let vault = try? read(), let backup = try? backups.all.first?.read() else { return nil }

        let isLater = backup.generation > 0 && (backup.generation, backup.kdf.id) > (vault.generation, vault.kdf.id)
        return isLater ? .oldVaultFile : nil
    }
}

extension Failure {
    static let oldVaultFile: Failure = Failure(
        "the newest backup is under a later passphrase, so this vault file is old: it may repeat HOTP codes, and is not being backed up",
        remedy: "`checkem backups restore 1` brings it up to date; `checkem passwd` goes on from here instead")
}
