import Support
import TestSupport

func measureFollowing(_ report: Report) throws {
    report.heading("Following an encrypted Aegis backup of 40 accounts, against the same accounts alone")
    let alone = try Sandbox.unlocked(accounts: 40)
    let following = try Sandbox.unlocked(accounts: 40)
    let password = ["--file-passphrase-file", following.path + "/passphrase"].joined(separator: " ")
    let folder = following.path + "/phone"

    try following.shell(
        "mkdir phone; checkem --passphrase-file passphrase export --format aegis --output phone/backup.json \(password)"
    )
    let decrypting = try following.timing("checkem import \(folder) --follow \(password)")()
    try following.waitForRenewal()

    let both = [alone, following]
    let times = try medians(
        rounds: 201, both.map { $0.timing("checkem code site17") } + both.map { $0.timing("checkem shell") })
    report.figure("`code`", times[1] / times[0], "times", atMost: 1.3)
    report.figure("what it adds to starting the shell", (times[3] - times[2]) * 1000, "ms")
    report.figure("  against decrypting the backup", (times[3] - times[2]) / decrypting, "times", atMost: 0.15)
}
