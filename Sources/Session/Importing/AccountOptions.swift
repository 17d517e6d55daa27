/// What the options of `add` say about an account. They win over its URI.
package struct AccountOptions {
    let issuer: String?
    package let name: String?
    let isHex: Bool
    let parameters: [CodeParameter: String]

    package init(issuer: String?, name: String?, isHex: Bool, parameters: [CodeParameter: String]) {
        self.issuer = issuer
        self.name = name
        self.isHex = isHex
        self.parameters = parameters
    }

    /// Whether the user has described an account, and so must mean the input for its key.
    var describesKey: Bool { namesAccount || isHex || parameters[.type] != nil }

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

    /// Throws if an option does not apply.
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
