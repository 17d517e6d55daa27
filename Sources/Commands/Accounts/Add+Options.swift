import AccountText
import Failures
import OneTimeCodes

/// What the options of `add` say about an account. They win over its URI.
struct AccountOptions {
    static let types: [String] = ["totp", "hotp", "steam"]

    private let issuer: String?
    private let name: String?
    private let isHex: Bool
    private var parameters: [CodeParameter: String] = [:]

    init(_ call: Call) throws {
        issuer = call.value("issuer")
        name = call.value("name")
        isHex = call.has("hex")
        parameters[.digits] = try call.number("digits", in: 4...10).map(String.init)
        parameters[.period] = try call.number("period", in: 1...86_400).map(String.init)
        parameters[.counter] = try call.number("counter", in: 0...Int.max - 1).map(String.init)

        if let written = call.value("algorithm") {
            guard let algorithm = try? Algorithm(named: written) else {
                throw Failure.usage("--algorithm cannot be \(written.echoed)", remedy: "give SHA1, SHA256 or SHA512")
            }
            parameters[.algorithm] = algorithm.rawValue
        }
        if let written = call.value("type") {
            guard Self.types.contains(written.lowercased()) else {
                throw Failure.usage("--type cannot be \(written.echoed)", remedy: "give totp, hotp or steam")
            }
            parameters[.type] = written.lowercased()
        }
    }

    var namesAccount: Bool { issuer != nil || name != nil }

    func apply(to draft: inout AccountDraft) throws {
        draft.issuer = issuer ?? draft.issuer
        draft.name = name ?? draft.name
        if isHex { draft.secret = draft.secret.asHex }
        guard !parameters.isEmpty else { return }

        if parameters[.counter] != nil, draft.type == nil { draft.type = "hotp" }
        for (parameter, value) in parameters { draft[parameter] = value }
        try refuseUnused(by: draft.validated().generator)
    }

    /// Steam has one length and one period, HOTP no period, and the others no counter.
    private func refuseUnused(by generator: Generator) throws(Failure) {
        let actual: [CodeParameter: String?] = [
            .algorithm: generator.algorithm.rawValue,
            .digits: String(generator.digits),
            .period: generator.period.map { String($0.seconds) },
            .counter: generator.counter.map(String.init),
        ]
        for parameter in CodeParameter.allCases {
            guard let given = parameters[parameter], let result = actual[parameter], result != given else { continue }
            throw Failure(
                "--\(parameter.rawValue) \(given) does not apply to \(generator.type) codes",
                remedy: "leave it out, or choose another kind with --type")
        }
    }
}
