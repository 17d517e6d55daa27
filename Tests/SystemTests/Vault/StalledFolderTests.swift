import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// The real program, and a sync folder that is in its way.
struct StalledFolderTests {
    private let home: Sandbox

    private static let canMount =
        (try? Sandbox().shell("unshare --map-root-user --mount sh -c ': <>/dev/fuse'").status) == 0

    init() throws {
        home = try Sandbox()
        try home.createVault()
        try home.checkem("add", "-", input: uri("Fern:ada") + "\n" + uri("counter", type: "hotp"))
        try home.checkem("sync", "shared")
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = "cat ~/passphrase"
    }

    /// The mount never answers, so a command that waited for it would never end.
    @Test(
        .needs(.python), .enabled(if: canMount, "it needs FUSE and a mount namespace"),
        arguments: ["shared", "shared/other.checkem"])
    func aStalledMountCostsNoCode(path: String) throws {
        try home.write("shared/other.checkem", "")
        try home.write(
            "script",
            """
            coproc python3 \(Sandbox.project)/Tests/Scripts/stall.py \(path); read -r <&"${COPROC[0]}"
            echo "$(checkem code fern --at @59)" "$(checkem code counter)"
            checkem doctor --json | grep -c '"sync","status":"warning".*does not answer'
            checkem shell <<<$'list --json\\nlock' | wc -l
            checkem sync --off 2>&1 | cut -d. -f1
            """)
        let outcome = try home.shell("unshare --map-root-user --mount bash script")

        let key = try Account(uri: uri("any")).generator
        let codes = [1, 0].map(key.code(forCounter:)).joined(separator: " ")
        #expect(outcome.lines == [codes, "1", "2", "Stopped syncing"])
        #expect(outcome.errors.contains(text: "does not answer in time"))
        #expect(outcome.errors.contains(text: home.path + "/" + path))
    }

    @Test(.needs(.python), .enabled(if: canMount, "it needs FUSE and a mount namespace"))
    func aStalledPathThatIsFollowedCostsNoCode() throws {
        try home.write("phone/backup.txt", uri("Moss", key: "MFRGGZDFMZTWQ2LK"))
        try home.checkem("import", "phone", "--follow")
        try home.write(
            "script",
            """
            coproc python3 \(Sandbox.project)/Tests/Scripts/stall.py phone; read -r <&"${COPROC[0]}"
            checkem shell <<<$'code absent\\ncode moss' | wc -c
            checkem import ~/phone --unfollow 2>&1 | cut -d' ' -f1
            """)
        let outcome = try home.shell("unshare --map-root-user --mount bash script")

        #expect(outcome.lines == ["7", "Stopped"])
        #expect(
            outcome.errors.split(separator: "\n").count { String($0).contains(text: "does not answer in time") } == 1)
    }

    @Test(arguments: ["", #"checkem\0"#])
    func aHugeFileIsPassedOver(start: String) throws {
        let outcome = try home.shell(
            """
            printf '\(start)' >shared/junk.checkem; truncate -s 500M shared/junk.checkem
            ulimit -v 400000; checkem code fern --at @59
            """)
        #expect(outcome.status == 0)
        #expect(outcome.lines.map(\.count) == [6])
    }
}
