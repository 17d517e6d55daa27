import JSONText

/// What the agent says of a GET that it has just claimed.
/// It has no digits, since the vault is locked and the code may be live.
package struct Catch: Mapped, Equatable, Sendable {
    package static let empty: Catch = Catch()

    /// The pattern's name, or nil under the `discreet` setting.
    package var pattern: String?
    /// Whether the GET fills an empty card.
    package var isNew: Bool = false

    package mutating func map(with json: inout RecordMapping) {
        json.map(&pattern, .string("pattern"))
        json.map(&isNew, .flag("new"))
    }
}
