/// Why a machine is not sending or not receiving.
package enum SyncProblem: Reportable, Equatable {
    case unreachable(folder: String)
    /// The folder, or a file in it, gave no answer in time.
    case stalled(path: String)
    /// The folder has lost all its files, which is how the mount point of an absent disk looks.
    case emptied(folder: String)
    /// The vault or its backups are in the folder, under names that sync files have.
    case holdsVault(folder: String)
    case unwritable(Failure)
    case unsent(folder: String)
    case locked(file: String)
    case outdated(file: String)
    case unusable(file: String)
    case forbidden(file: String)

    package var report: Failure {
        switch self {
        case .unreachable(let folder):
            Failure(
                "the sync folder \(folder.sanitized) cannot be reached",
                remedy: "your changes will follow when it is back; `checkem sync --off` stops syncing")
        case .stalled(let path):
            Failure(
                "the sync folder does not answer in time, so changes may not be sent or received: \(path.sanitized)",
                remedy:
                    "they will follow when it does; `checkem sync` waits longer, and `checkem sync --off` stops syncing"
            )
        case .emptied(let folder):
            Failure(
                "the sync folder \(folder.sanitized) is now empty, so nothing is sent or received",
                remedy:
                    "if its disk is not mounted, mount it; to start again from this machine, run `checkem sync FOLDER`"
            )
        case .holdsVault(let folder):
            Failure(
                "the vault or its backups are in \(folder.sanitized), so syncing there would merge it with itself",
                remedy: "keep the vault outside the sync folder: move it, or name another with `checkem sync FOLDER`")
        case .unwritable(let failure):
            failure
        case .unsent(let folder):
            Failure(
                "\(folder.sanitized) does not have this machine's latest changes",
                remedy: "`checkem sync` sends them, or says why it cannot")
        case .locked(let file):
            Failure(
                "another machine syncs under a different passphrase, so changes are not coming in or going out: \(file.sanitized)",
                remedy: "run `checkem sync` to enter it once, or delete that file if no machine of yours writes it")
        case .outdated(let file):
            Failure(
                "a machine still syncs under an old passphrase, so its changes are not coming in: \(file.sanitized)",
                remedy: """
                    run "checkem sync" on that machine, and give it this one's passphrase; if it is gone for good, \
                    `checkem import` can read its file, which you can then delete
                    """)
        case .unusable(let file):
            Failure(
                "\(file.sanitized) in the sync folder is half-copied, damaged or from a newer checkem",
                remedy: "it will be read when it is whole; \"checkem sync\" on its machine writes it again")
        case .forbidden(let file):
            Failure(
                "you have no permission to read \(file.sanitized) in the sync folder",
                remedy: "give it to this user with chown, or have the sync program run as this user")
        }
    }
}
