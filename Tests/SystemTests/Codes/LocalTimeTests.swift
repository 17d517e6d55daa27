import Support
import TestSupport
import Testing

@testable import TestKit

/// Times that depend on the zone, which only a new process can be given.
@Suite(.needs(.timeZones))
struct LocalTimeTests {
    @Test func localTimesFollowTheZoneAndItsSummerTime() throws {
        let home = try Machine(accounts: [uri("a")]).home
        home.environment["TZ"] = "Europe/London"
        #expect(
            try home.checkem("now", "--at", "2027-07-01 12:00", "--json").column("start") == ["2027-07-01T11:00:00Z"])
        #expect(
            try home.checkem("next", "dubs", "--from", "2027-07-01T11:00:00Z", "--count", "1").output.contains(
                text: " 12:0"))
    }

    @Test func aDateWhoseMidnightIsSkippedMeansItsFirstMoment() throws {
        let home = try Machine(accounts: [uri("a")]).home
        home.environment["TZ"] = "America/Santiago"

        #expect(try home.checkem("now", "--at", "2027-09-05", "--json").column("start") == ["2027-09-05T04:00:00Z"])
    }
}
