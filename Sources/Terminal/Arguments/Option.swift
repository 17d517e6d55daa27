/// An option of any type, as the parser, the help and completion see it.
package class AnyOption {
    package let name: String
    /// What the option's value is called, or nil for a flag.
    package let placeholder: String?
    private let purpose: String
    let suggestion: Suggestion
    package let excluded: [String]
    /// Whether the usage line shows the option without brackets.
    let isRequired: Bool
    package fileprivate(set) var wasGiven: Bool = false

    fileprivate init<Value>(_ definition: OptionDefinition<Value>, helpSuffix: String, isRequired: Bool) {
        name = definition.name
        placeholder = definition.placeholder
        purpose = definition.help + helpSuffix
        excluded = definition.excluded
        suggestion = definition.suggestion
        self.isRequired = isRequired
        Declarations.current?.options.append(self)
    }

    package var help: String {
        excluded.isEmpty ? purpose : purpose + "; not with " + excluded.map { "--" + $0 }.joined(separator: " or ")
    }

    package var usage: String { "--" + name + (placeholder.map { " " + $0 } ?? "") }

    /// Takes what was written for each time that the option was given.
    func take(_ texts: [String]) throws(Failure) { wasGiven = !texts.isEmpty }

    func conflicts(with other: AnyOption) -> Bool { excluded.contains(other.name) || other.excluded.contains(name) }
}

/// Declares a command's option, and holds its value once the line has been read. `$name` is the option itself.
///
///     @Option(.flag("dry-run", "Change nothing")) var isDryRun: Bool
///     @Option(.time("at", "Use this time")) var time: Moment?
///     @Option(.duration("within", "Look this far"), default: .days(1)) var within: Duration
@propertyWrapper
package final class Option<Value>: AnyOption {
    package private(set) var wrappedValue: Value
    private let read: (_ last: String, _ all: [String]) throws(Failure) -> Value

    package var projectedValue: AnyOption { self }

    /// Declares a flag.
    package init(_ definition: OptionDefinition<Bool>) where Value == Bool {
        wrappedValue = false
        read = { _, _ in true }
        super.init(definition, helpSuffix: "", isRequired: false)
    }

    /// Declares an option that is nil unless given. If it is given twice, the last counts.
    package init<Wrapped>(_ definition: OptionDefinition<Wrapped>, shownAsRequired: Bool = false)
    where Value == Wrapped? {
        wrappedValue = nil
        read = { last, _ throws(Failure) in try definition.read(last) }
        super.init(definition, helpSuffix: "", isRequired: shownAsRequired)
    }

    /// Declares an option with a default, which its help shows.
    package init(_ definition: OptionDefinition<Value>, default standard: Value) where Value: Sendable {
        wrappedValue = standard
        read = { last, _ throws(Failure) in try definition.read(last) }
        super.init(definition, helpSuffix: " (default: \(definition.describe(standard)))", isRequired: false)
    }

    /// Declares a repeatable option, which holds every value given, in order.
    package init<Element>(repeating definition: OptionDefinition<Element>) where Value == [Element] {
        wrappedValue = []
        read = { _, all throws(Failure) in try all.map(definition.read) }
        super.init(definition, helpSuffix: "; may be repeated", isRequired: false)
    }

    override func take(_ texts: [String]) throws(Failure) {
        try super.take(texts)
        if let last = texts.last { wrappedValue = try read(last, texts) }
    }
}
