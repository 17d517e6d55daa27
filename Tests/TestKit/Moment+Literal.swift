import Support

/// Tests write moments as plain Unix seconds.
extension Moment: ExpressibleByIntegerLiteral {
    package init(integerLiteral seconds: Int) { self.init(unixSeconds: seconds) }

    func plus(_ seconds: Int) -> Moment { self + .seconds(seconds) }
}
