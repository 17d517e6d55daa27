import Support

extension VaultFile {
    /// The warning for a vault file that is older than its backups, and so gets no new ones. Nil for any other.
    ///
    /// It goes by the headers, so it needs no key.
    package var oldFileWarning: Failure? {
        guard let vault = try? read(), let backup = try? backups.all.first?.read() else { return nil }

        // Generation 0 is a passphrase that was never changed, so it is later than none.
        return backup.generation > 0 && backup.rank > vault.rank ? .oldVaultFile : nil
    }
}

extension Failure {
    static let oldVaultFile: Failure = Failure(
        "the newest backup is under a later passphrase, so this vault file is old: it may repeat HOTP codes, and is not being backed up",
        remedy: "`checkem backups restore 1` brings it up to date; `checkem passwd` goes on from here instead")
}
