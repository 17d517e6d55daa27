/// The status with which the process exits.
package enum ExitStatus: Int32, Sendable {
    case success = 0
    case failure = 1
    case usage = 2
    case passphrase = 3
    /// The command of `run` could not be started, or was not found. Shells use the same two.
    case notRunnable = 126
    case notFound = 127
    case interrupted = 130
}

/// An error that can be shown to the user.
package protocol Reportable: Error {
    var report: Failure { get }
}

/// An error message: a problem and its remedy. Neither ever holds a secret.
package struct Failure: Reportable, Equatable {
    package let problem: String
    package let remedy: String?
    package let status: ExitStatus

    package init(_ problem: String, remedy: String? = nil, status: ExitStatus = .failure) {
        self.problem = problem
        self.remedy = remedy
        self.status = status
    }

    package init(reporting error: any Error) {
        self = (error as? any Reportable)?.report ?? Failure("\(error)")
    }

    package static func usage(_ problem: String, remedy: String? = nil) -> Failure {
        Failure(problem, remedy: remedy, status: .usage)
    }

    package static let interrupted: Failure = Failure("interrupted", status: .interrupted)

    package var report: Failure { self }

    /// This failure, prefixed with where it happened.
    package func located(in place: String) -> Failure {
        Failure("\(place): \(problem)", remedy: remedy, status: status)
    }
}
