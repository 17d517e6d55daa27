import Accounts
import Game
import Support
import TestSupport
import Testing

@testable import TestKit

struct CalendarCommandTests {
    private static let start: Moment = 1_800_000_300
    private static let today = DayOfYear(of: start, in: .local)

    private func machine() throws -> Machine {
        let machine = try Machine(accounts: [
            uri("Fern", key: key(endingIn: Self.today.number.padded(to: 4), at: Self.start))
        ])
        machine.clock.set(Self.start)
        return machine
    }

    private func heldDays(on machine: Machine) throws -> [String] {
        try machine.ok("collection", "calendar", "--cards", "--json").rows.filter { $0["held"] == true }.compactMap {
            $0["card"].string
        }
    }

    @Test func aDayIsCollectedAndNamedAndTheAlbumKeepsItsRows() throws {
        let machine = try machine()
        #expect(try machine.ok("next", "--within", "30s", "--json").rows.isEmpty)
        #expect(try machine.ok("collect").output.contains(text: "\(Self.today.name) (1 of 366)"))

        #expect(try heldDays(on: machine) == [Self.today.number.padded(to: 4)])
        #expect(try machine.ok("collection", "--cards", "--json").rows.count == 461)
        #expect(try machine.ok("settings", "--json").rows.count == 29)
        #expect(try machine.ok("share").output.contains(text: "calendar, 1 day"))
        #expect(try machine.ok("next", "calendar", "--missing", "--within", "1h", "--json").rows.isEmpty)
    }

    @Test func itCanBeWildAndOnlyItsOwnNameTurnsItOff() throws {
        let machine = try machine()
        try machine.ok("settings", "off", "calendar")
        try machine.ok("settings", "on", "rare")
        #expect(try machine.run("collect").status == 1)

        try machine.ok("settings", "on", "calendar")
        try machine.ok("settings", "off", "all")
        try machine.ok("code", "fern")
        #expect(try machine.ok("collection", "calendar", "--json").column("wild") == ["true"])
    }

    /// Earlier releases let a pattern have that name.
    @Test func aPatternOfTheUsersOwnKeepsTheName() throws {
        let machine = try machine()
        try machine.ok("settings", "add", "calendar", "1337")
        #expect(try machine.ok("next", "calendar", "--json").column("code").allSatisfy { $0.contains(text: "1337") })

        try machine.ok("settings", "remove", "calendar")
        try machine.ok("collect")
        #expect(try heldDays(on: machine).count == 1)
    }

    /// The span has a 29 February and both changes of summer time. Python's own zone data and HMAC are the oracle.
    @Test(.needs(.python), arguments: ["Europe/London", "Pacific/Kiritimati", "America/Los_Angeles"])
    func nextFollowsTheLocalDate(zone: String) throws {
        let home = try Machine(accounts: [uri("Fern")]).home
        home.environment["TZ"] = zone
        let oracle = """
            import hmac, time
            for step in range(1835000010 // 30, 1835000010 // 30 + 260 * 2880):
                mac = hmac.digest(b"1234567890", step.to_bytes(8, "big"), "sha1")
                code = int.from_bytes(mac[mac[-1] & 15:][:4], "big") & 0x7FFFFFFF
                if code % 10000 < 1232 and time.strftime("%m%d", time.localtime(30 * step)) == "%04d" % (code % 10000):
                    print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(30 * step)))
            """

        let found = try home.checkem("next", "calendar", "--from", "@1835000010", "--within", "260d", "--json").column(
            "start")
        #expect(found.count > 50)
        #expect(try found == home.shell(#"python3 -c "$1""#, [oracle]).lines)
    }

    /// The code lasts all day on the real clock, and its date is another one in the second zone.
    @Test func aCardStaysWhenTheZoneChangesAndTheScheduleFollows() throws {
        let home = try Sandbox(agent: true)
        let now = FakeClock.now
        let date = DayOfYear(of: now, in: .utc).number.padded(to: 4)
        try home.createVault()
        try home.turnOffGets(except: "calendar")
        try home.checkem(
            "add", "-", input: uri("Fern", key: key(endingIn: date, at: now, period: 86400), "&period=86400"))
        try eventually("it is flagged") { try home.shell("checkem prompt").output.contains(text: "rare GET") }

        home.environment["TZ"] = "EST5"
        #expect(throws: Failure.self) { try home.checkem("collect") }
        try eventually("it is not flagged") { try home.shell("checkem prompt").output.isEmpty }

        home.environment["TZ"] = "UTC"
        try home.checkem("collect")
        home.environment["TZ"] = "EST5"
        #expect(try home.checkem("collection", "calendar", "--json").rows.count == 1)
    }

    @Test(.needs(.tmux), arguments: ["collection calendar", "collection"])
    func theScreenFits80By24(command: String) throws {
        let machine = try machine()
        try machine.ok("collect")
        try machine.ok("settings", "add", "leet", "1337")

        let pane = try Pane(
            "checkem --passphrase-file ~/passphrase \(command); printf end; cat", in: machine.home, columns: 80,
            rows: 24)
        try pane.wait(forLastLine: "end")
        #expect(pane.screen.contains(text: "1 of 366 days"))
        #expect(try pane.tmux("display", "-p", "-t", pane.name, "#{history_size}") == "0\n")
    }
}
