/// Why a vault cannot be opened or changed.
package enum VaultError: Reportable, Equatable {
    case missing
    case alreadyExists
    case notAVault
    case damaged
    case newerFormat(version: Int)
    case wrongPassphrase
    case wrongRecoveryKey
    /// Another machine's file is under a passphrase that this vault has had, and replaced.
    case retiredPassphrase
    /// The file is sealed under another key than the one in hand.
    case keyChanged
    case unreasonableCost
    case outOfMemory(mebibytes: Int)
    case busy
    /// The file is a backup or a sync file.
    case readOnly
    case tooManyAccounts
    case accountGone
    case keyInUse(by: Label)

    /// Whether the way out is to restore a backup.
    package var callsForBackup: Bool { [.missing, .damaged, .notAVault, .unreasonableCost].contains(self) }

    package var report: Failure {
        switch self {
        case .missing:
            Failure("there is no vault", remedy: "create one with `checkem init`, or name another with --vault")
        case .alreadyExists:
            Failure(
                "there is already a vault, or another file",
                remedy: "it was left alone; choose another path with --vault")
        case .notAVault:
            Failure("this is not a checkem vault", remedy: "check the path; `checkem import` reads other apps' files")
        case .damaged:
            Failure("the vault is damaged", remedy: "it was left as it is; put a good copy in its place")
        case .newerFormat(let version):
            Failure(
                "the vault has format \(version), which is newer than this checkem",
                remedy: "upgrade checkem; the file was left as it is")
        case .wrongPassphrase:
            Failure(
                "wrong passphrase", remedy: "check Caps Lock and the keyboard layout, then try again",
                status: .passphrase)
        case .wrongRecoveryKey:
            Failure(
                "that recovery key is typed correctly, but does not open this vault",
                remedy: "it has been replaced, or is another vault's; `checkem recovery` says when this one's was made",
                status: .passphrase)
        case .retiredPassphrase:
            Failure(
                "that is one of this vault's old passphrases, so a thief could have written the file",
                remedy: "if you did go back to it, choose a new one with `checkem passwd`; if not, delete the file",
                status: .passphrase)
        case .keyChanged:
            Failure(
                "the vault's passphrase has just been changed", remedy: "run the command again", status: .passphrase)
        case .unreasonableCost:
            Failure(
                "the vault's header asks for a key derivation past the limit of 2 GiB and 8 passes",
                remedy: "checkem never writes that; put a good copy in its place")
        case .outOfMemory(let mebibytes):
            Failure(
                "deriving the key needs \(mebibytes.grouped) MiB of memory",
                remedy: "close other programs, then try again")
        case .busy:
            Failure(
                "another checkem is writing to the vault", remedy: "let it finish, or resume it if it is suspended")
        case .readOnly:
            Failure(
                "that is a backup or a sync file, which is opened only to be read",
                remedy: "`checkem import` takes its accounts; to work on a copy, give the copy another name")
        case .tooManyAccounts:
            Failure(
                "that would pass the limit of 10,000 accounts",
                remedy: "nothing was added; use a second vault with --vault")
        case .keyInUse(let label):
            Failure("that is already the key of \(label.shown)", remedy: "nothing was changed")
        case .accountGone:
            Failure(
                "another checkem has just removed that account", remedy: "`checkem restore` lists what can come back")
        }
    }
}
