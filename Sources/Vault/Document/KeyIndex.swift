/// Finds the records that may have a given key, so that work on many accounts need not search them all for each.
///
/// No edit changes a key, so it holds until an account is added.
struct KeyIndex {
    private let idsByHint: [UInt16?: [String]]

    init(_ records: [String: AccountRecord]) {
        idsByHint = Dictionary(grouping: records.keys) { records[$0]?.origin?.keyHint }
    }

    /// The ids of all the records with the origin's key, and of a few others.
    func candidates(for origin: Origin) -> [String] { idsByHint[origin.keyHint] ?? [] }
}
