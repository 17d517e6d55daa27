/// Something besides the key that decides an account's codes.
package enum CodeParameter: String, CaseIterable, Sendable {
    case type, algorithm, digits, period, counter

    /// What other apps and people's spreadsheets call the parameters, in lower case and with only the letters.
    private static let synonyms: [String: CodeParameter] = [
        "kind": .type, "tokentype": .type,
        "algo": .algorithm, "alg": .algorithm, "hash": .algorithm, "hashmode": .algorithm, "digest": .algorithm,
        "hashalgorithm": .algorithm, "hmac": .algorithm,
        "digit": .digits, "size": .digits, "length": .digits, "codelength": .digits, "codedigits": .digits,
        "step": .period, "timestep": .period, "interval": .period, "timer": .period, "timeperiod": .period,
        "periodseconds": .period, "periods": .period, "duration": .period,
    ]

    /// Reads any of a parameter's names, as in `Digits`, `otpHashMode` or `TOTP time step`.
    package init?(called name: String) {
        var letters = String(utf8: name.utf8.filter(\.isLetter)).lowercased()
        for prefix in ["login", "totp", "hotp", "otp"] { letters = letters.after(prefix: prefix) ?? letters }

        guard let parameter = CodeParameter(rawValue: letters) ?? Self.synonyms[letters] else { return nil }
        self = parameter
    }

    /// Reads a parameter's name, even a damaged one such as `peroid` or `ampdigits`.
    init?(resembling name: String) {
        let lowercase = name.lowercased()
        let names = Self.allCases.map(\.rawValue)
        let closest = names.first(where: lowercase.hasSuffix) ?? lowercase.nearest(in: names)

        guard let parameter = CodeParameter(called: name) ?? closest.flatMap(CodeParameter.init(rawValue:)) else {
            return nil
        }
        self = parameter
    }
}

/// A part of the input that may have been meant to set a parameter, but cannot be relied on to.
///
/// `algo=SHA256` in a URI is one: phones ignore it, so nobody can say which codes the site expects. It is harmless
/// only when the account comes out the same either way.
package struct DoubtfulParameter: Equatable, Sendable {
    let parameter: CodeParameter
    let value: String

    package init(_ parameter: CodeParameter, value: String) {
        self.parameter = parameter
        self.value = value.trimmed.lowercased()
    }

    /// Whether the value disagrees with the generator. One that the parameter could never have, such as `size=200` for
    /// a logo, must mean something else and does not count.
    func contradicts(_ generator: Generator) -> Bool {
        let number = Int(spreadsheetNumber: value)

        switch (parameter, generator.kind) {
        case (.type, _):
            return ["totp", "hotp", "steam", "motp", "yandex"].contains(value) && value != generator.type
        case (.algorithm, _):
            let namesHash = value.contains(text: "sha") || value.contains(text: "md5")
            return namesHash && (try? Algorithm(named: value)) != generator.algorithm
        case (.digits, .totp), (.digits, .hotp):
            return number.map { Generator.digitsRange.contains($0) && $0 != generator.digits } ?? false
        case (.period, .totp(let period)):
            return number.map { $0 > 0 && $0 != period.seconds } ?? false
        case (.counter, .hotp(let counter)):
            return number.map { $0 != counter } ?? false
        case (.digits, .steam), (.period, .hotp), (.period, .steam), (.counter, .totp), (.counter, .steam):
            return false
        }
    }
}

extension AccountDraft {
    package subscript(parameter: CodeParameter) -> String? {
        get {
            switch parameter {
            case .type: type
            case .algorithm: algorithm
            case .digits: digits
            case .period: period
            case .counter: counter
            }
        }

        set {
            switch parameter {
            case .type: type = newValue
            case .algorithm: algorithm = newValue
            case .digits: digits = newValue
            case .period: period = newValue
            case .counter: counter = newValue
            }
        }
    }
}
