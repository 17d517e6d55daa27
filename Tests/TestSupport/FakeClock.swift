import Support

/// The clock that the real program has in tests. Every run starts at the same moment, so none depends on the date.
package enum FakeClock {
    /// 08:00 UTC, far from the midnight at which a code that lasts all day changes.
    private static let start: Moment = Moment(unixSeconds: 1_799_913_600)
    private static let offset: Duration = start - SystemClock().now

    /// This clock, for code that runs in the tests' own process.
    package struct Source: TimeSource {
        package init() {}

        package var sinceEpoch: Duration { FakeClock.now.sinceEpoch }
        package var uptime: Uptime { SystemClock().uptime }

        package func sleep(for duration: Duration) { SystemClock().sleep(for: duration) }
    }

    package static var now: Moment { SystemClock().now + offset }

    /// The library that gives a program this clock, built once for each run.
    ///
    /// Runs that start in the same second share its name, so it is put in place whole.
    static let library: Result<String, any Error> = Result {
        let path = Sandbox.project + "/.build/fake-clock/\(offset.wholeSeconds).so"
        let script = #"mkdir -p "${2%/*}" && g++ -x c -shared -fPIC -DOFFSET="$3" -o "$2.$$" "$1" && mv "$2.$$" "$2""#
        let source = Sandbox.project + "/Tests/FakeClock/clock.c"
        let compiler = try Program.shell(
            script, [source, path, String(offset.wholeSeconds)], environment: ThisProcess.environment)
        try compiler.requireSuccess(compiler.run().status)
        return path
    }
}
