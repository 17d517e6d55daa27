/// What the process tells its parent.
public enum ExitStatus: Int32, Sendable {
    case success = 0
    case failure = 1
    case usage = 2
    case passphrase = 3
    case interrupted = 130
}

/// An error that can be put to the user.
public protocol Reportable: Error {
    var report: Failure { get }
}

/// A cause and a way forward. Neither ever holds a secret.
public struct Failure: Reportable, Equatable {
    public let problem: String
    public let remedy: String?
    public let status: ExitStatus

    public init(_ problem: String, remedy: String? = nil, status: ExitStatus = .failure) {
        self.problem = problem
        self.remedy = remedy
        self.status = status
    }

    public init(reporting error: any Error) {
        self = (error as? any Reportable)?.report ?? Failure("\(error)")
    }

    public static func usage(_ problem: String, remedy: String? = nil) -> Failure {
        Failure(problem, remedy: remedy, status: .usage)
    }

    public static let interrupted: Failure = Failure("interrupted", status: .interrupted)

    public var report: Failure { self }

    /// The same failure, saying where it happened.
    public func located(in place: String) -> Failure {
        Failure("\(place): \(problem)", remedy: remedy, status: status)
    }
}
