/// An option's name, its help, and how its text becomes a value. Several commands can share one.
package struct OptionDefinition<Value: Sendable>: Sendable {
    package let name: String
    /// What the option's value is called in the help, or nil for a flag.
    let placeholder: String?
    let help: String
    let suggestion: Suggestion
    let read: @Sendable (String) throws(Failure) -> Value
    /// How a default is shown.
    var describe: @Sendable (Value) -> String = { "\($0)" }
    /// The names of the options that cannot be given with it. It is enough for one of each pair to name the other.
    var excluded: [String] = []
}

extension OptionDefinition {
    package func excluding(_ names: String...) -> Self {
        var definition = self
        definition.excluded = names
        return definition
    }

    package static func flag(_ name: String, _ help: String) -> Self where Value == Bool {
        Self(name: name, placeholder: nil, help: help, suggestion: .nothing) { _ in true }
    }

    package static func text(
        _ name: String, _ placeholder: String, suggesting suggestion: Suggestion = .nothing, _ help: String
    ) -> Self where Value == String {
        Self(name: name, placeholder: placeholder, help: help, suggestion: suggestion) { $0 }
    }

    package static func file(_ name: String, _ help: String) -> Self where Value == String {
        .text(name, "FILE", suggesting: .file, help)
    }

    package static func number(_ name: String, _ placeholder: String, in range: ClosedRange<Int>, _ help: String)
        -> Self where Value == Int
    {
        Self(name: name, placeholder: placeholder, help: help, suggestion: .nothing) { text throws(Failure) in
            try Int(text, called: "--" + name, in: range)
        }
    }

    package static func time(_ name: String, _ help: String) -> Self where Value == GivenTime {
        Self(name: name, placeholder: "TIME", help: help, suggestion: .nothing, read: GivenTime.init(parsing:))
    }

    package static func duration(_ name: String, _ help: String) -> Self where Value == Duration {
        Self(
            name: name, placeholder: "DURATION", help: help, suggestion: .words(["1h", "1d", "1w", "1y"]),
            read: DurationText.parse, describe: DurationText.exact)
    }

    package static func signedDuration(_ name: String, _ help: String) -> Self where Value == Duration {
        Self(name: name, placeholder: "DURATION", help: help, suggestion: .nothing, read: DurationText.parseSigned)
    }

    /// An option whose value is one of a few words. `read` returns nil for any other, and `remedy` is then the advice.
    package static func choice(
        _ name: String, _ placeholder: String, of words: [String], remedy: String, _ help: String,
        read: @escaping @Sendable (String) -> Value?
    ) -> Self {
        Self(name: name, placeholder: placeholder, help: help, suggestion: .words(words)) { text throws(Failure) in
            guard let value = read(text) else {
                throw .usage("--\(name) cannot be \(text.quotedForError)", remedy: remedy)
            }
            return value
        }
    }
}

extension Int {
    init(_ text: String, called name: String, in range: ClosedRange<Int>) throws(Failure) {
        guard let number = Int(text), range.contains(number) else {
            let upper = range.upperBound == .max ? "up" : "to \(range.upperBound)"
            throw .usage(
                "\(name) cannot be \(text.quotedForError)",
                remedy: "give a whole number from \(range.lowerBound) \(upper)")
        }
        self = number
    }
}
