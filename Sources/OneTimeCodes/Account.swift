import Platform
import Text

public struct Account: Equatable, Sendable {
    public var label: Label
    public var generator: Generator
    public var note: String
    public var groups: [String]
    /// URI parameters that mean nothing to checkem, kept for the next app.
    public var otherParameters: [String: String]

    public init(
        label: Label, generator: Generator, note: String = "", groups: [String] = [],
        otherParameters: [String: String] = [:]
    ) {
        (self.label, self.generator, self.note, self.groups) = (label, generator, note, groups)
        self.otherParameters = otherParameters
    }
}
