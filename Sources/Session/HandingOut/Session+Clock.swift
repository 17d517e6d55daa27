/// Whether the clock can be trusted with a code.
extension Session {
    /// The start of 2025, years before this release. A clock that has lost its battery says something earlier.
    private static let earliestRightClock: Moment = Moment(unixSeconds: 1_735_689_600)
    /// How far the clock may go back without a warning, since a time service makes small corrections.
    private static let harmlessClockStep: Duration = .seconds(2)

    /// Refuses a clock that cannot be right, and warns of one that may not be. Call it before giving the present code.
    package func checkClock() throws(Failure) {
        guard host.clock.now >= Self.earliestRightClock else {
            throw Failure(
                "the clock says \(TimeText.rfc3339(host.clock.now)), which is years behind, so no site would take the code",
                remedy: "set the clock, or give the real time with `checkem code ACCOUNT --at TIME`")
        }
        warnIfClockWentBack()
    }

    func warnIfClockWentBack() {
        let now = host.clock.now
        guard let written = lastWritten, written - now > Self.harmlessClockStep, !hasWarnedOfClock else {
            return
        }
        hasWarnedOfClock = true

        let gap = DurationText.rough(written - now)
        console.warn(
            Failure(
                "the clock is \(gap) earlier than the vault's last write, so codes may be wrong",
                remedy: "check it with `checkem doctor --ntp pool.ntp.org`"))
    }
}
