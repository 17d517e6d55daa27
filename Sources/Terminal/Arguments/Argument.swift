/// An argument of any type, as the parser, the help and completion see it.
package class AnyArgument {
    let name: String
    let suggestion: Suggestion
    let isRequired: Bool
    let repeats: Bool
    /// Whether it is all the words after `--`.
    fileprivate(set) var isAfterDashes: Bool = false

    fileprivate init(_ name: String, suggestion: Suggestion, isRequired: Bool, repeats: Bool) {
        self.name = name
        self.suggestion = suggestion
        self.isRequired = isRequired
        self.repeats = repeats
        Declarations.current?.arguments.append(self)
    }

    var usage: String {
        let shown = name + (repeats ? "..." : "")
        if isAfterDashes { return "-- " + shown }
        return isRequired ? shown : "[\(shown)]"
    }

    /// Takes the words that were given for this argument, which may be none.
    func take(_ words: [String]) throws(Failure) {}
}

/// Declares a command's argument, and holds its value once the line has been read.
/// The type says how many words it takes.
///
///     @Argument("ACCOUNT", suggesting: .account) var query: String
///     @Argument("FOLDER", suggesting: .folder) var folder: String?
///     @Argument("FILE", atLeastOne: true, suggesting: .file) var paths: [String]
@propertyWrapper
package final class Argument<Value>: AnyArgument {
    package private(set) var wrappedValue: Value
    private let read: (_ first: String, _ all: [String]) throws(Failure) -> Value

    package init(_ name: String, suggesting suggestion: Suggestion = .nothing) where Value == String {
        wrappedValue = ""
        read = { first, _ in first }
        super.init(name, suggestion: suggestion, isRequired: true, repeats: false)
    }

    package init(_ name: String, suggesting suggestion: Suggestion = .nothing) where Value == String? {
        wrappedValue = nil
        read = { first, _ in first }
        super.init(name, suggestion: suggestion, isRequired: false, repeats: false)
    }

    package init(_ name: String, atLeastOne: Bool = false, suggesting suggestion: Suggestion = .nothing)
    where Value == [String] {
        wrappedValue = []
        read = { _, all in all }
        super.init(name, suggestion: suggestion, isRequired: atLeastOne, repeats: true)
    }

    /// Declares the words after `--`, which are another program's.
    package convenience init(afterDashes name: String) where Value == [String] {
        self.init(name, atLeastOne: true)
        isAfterDashes = true
    }

    package init(_ name: String, in range: ClosedRange<Int>) where Value == Int {
        wrappedValue = range.lowerBound
        read = { first, _ throws(Failure) in try Int(first, called: name, in: range) }
        super.init(name, suggestion: .nothing, isRequired: true, repeats: false)
    }

    override func take(_ words: [String]) throws(Failure) {
        if let first = words.first { wrappedValue = try read(first, words) }
    }
}
