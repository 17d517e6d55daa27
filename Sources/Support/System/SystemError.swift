import Glibc

/// The `errno` of a failed system call.
package struct SystemError: Reportable, Equatable {
    package let code: Int32

    package static let notFound: SystemError = SystemError(code: ENOENT)
    package static let forbidden: SystemError = SystemError(code: EACCES)
    package static let exists: SystemError = SystemError(code: EEXIST)
    package static let diskFull: SystemError = SystemError(code: ENOSPC)
    package static let inputOutput: SystemError = SystemError(code: EIO)
    package static let readOnly: SystemError = SystemError(code: EROFS)
    package static let notAFile: SystemError = SystemError(code: EISDIR)
    package static let tooLarge: SystemError = SystemError(code: EFBIG)
    package static let wouldBlock: SystemError = SystemError(code: EAGAIN)
    package static let timedOut: SystemError = SystemError(code: ETIMEDOUT)
    package static let brokenPipe: SystemError = SystemError(code: EPIPE)

    package var report: Failure { Failure(reason, remedy: remedy) }

    /// The failure of an action, worded as in "cannot save the vault".
    package func failure(to action: String) -> Failure {
        Failure("cannot \(action): \(reason)", remedy: remedy)
    }

    private var reason: String { self == .notAFile ? "it is not a file" : String(cString: strerror(code)).lowercased() }

    private var remedy: String? {
        switch code {
        case ENOSPC, EDQUOT: "free some disk space, then try again"
        case EACCES, EPERM: "check who owns it, and its permissions"
        case EROFS: "make the disk writable, then try again"
        case ENOENT, ENOTDIR: "check the path"
        case EISDIR: "name a file, not a folder"
        case EIO: "check the disk, then try again"
        default: nil
        }
    }
}

/// Runs a system call, again if a signal interrupts it, and turns -1 into an error.
@discardableResult
func checked<Value: SignedInteger>(_ call: () -> Value) throws(SystemError) -> Value {
    while true {
        let result = call()
        if result != -1 { return result }
        if errno != EINTR { throw SystemError(code: errno) }
    }
}
