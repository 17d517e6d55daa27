/// Stands for one GET while the vault is locked.
///
/// It is keyed with the account's secret, so it tells nothing of the code or the account, and cannot be forged.
package struct Ticket: Hashable, Sendable, BitwiseCopyable {
    package let tag: UInt64

    package init(tag: UInt64) { self.tag = tag }

    package init(for find: Find, of generator: Generator) {
        self.init(
            span: find.code.span, isDayCard: find.isDayCard, algorithm: generator.algorithm, key: generator.secret)
    }

    /// Whether the GET is the day's card is part of the tag, since saying so would give four digits away.
    init(span: Range<Moment>, isDayCard: Bool, algorithm: Algorithm, key: SecretBytes) {
        let times = "\(span.lowerBound.unixSeconds) \(span.upperBound.unixSeconds)"
        tag = algorithm.tag(of: "ticket: \(times)" + (isDayCard ? " calendar" : ""), key: key)
    }
}
