/// The next HOTP counter. It only goes up, unless the user sets it.
struct Counter: Mergeable, Sendable {
    var next: Int = 0
    /// The stamp of the last time that the user set the counter.
    /// It wins a merge over any higher count from before then.
    var setAt: Int = 0

    func merged(with other: Counter) -> Counter { (setAt, next) < (other.setAt, other.next) ? other : self }
}
