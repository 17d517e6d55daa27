import Support
import TestSupport

func measureEditing(_ report: Report) throws {
    report.heading("`edit --all`, with 400 accounts against 40")
    var round = 0
    let timeBased = try [40, 400].map { try Sandbox.unlocked(accounts: $0) }
    let counterBased = try [40, 400].map { count in
        let sandbox = try Sandbox.unlocked(accounts: 0)
        var random = SeededRandom(seed: count)
        try sandbox.checkem("add", "-", input: random.uris(count, type: "hotp", parameters: "&counter=1"))
        return sandbox
    }

    let cases = [
        ("--group", "TOTP", timeBased), ("--issuer", "TOTP", timeBased), ("--group", "HOTP", counterBased),
    ]
    for (option, type, sandboxes) in cases {
        let times = try medians(
            rounds: 11,
            sandboxes.map { sandbox in
                {
                    round += 1
                    try sandbox.waitForRenewal()
                    return try sandbox.timing("checkem edit site --all \(option) Site\(round)")()
                }
            })
        report.figure("\(option), \(type)", times[1] / times[0], "times", atMost: 10)
    }
}

func measureRemoving(_ report: Report) throws {
    report.heading("`remove --group`, with 400 accounts against 40")
    let times = try medians(
        rounds: 5,
        [40, 400].map { count in
            {
                let sandbox = try Sandbox.unlocked(accounts: count)
                try sandbox.checkem("edit", "site", "--all", "--group", "Work")
                try sandbox.waitForRenewal()
                return try sandbox.timing("checkem remove --group Work --yes")()
            }
        })
    report.figure("all of them", times[1] / times[0], "times", atMost: 10)
}

/// A vault, and nine other machines that have each just changed an account and collected a GET.
private struct Fleet {
    static let options: String = "--passphrase-file passphrase"

    let sandbox: Sandbox

    /// There are five finds for each account.
    init(accounts: Int) throws {
        sandbox = try Sandbox(fakesClock: false)
        var random = SeededRandom(seed: accounts)
        try sandbox.checkem("init", "--kdf-memory", "19")
        try sandbox.checkem("add", "-", input: random.uris(accounts))
        try sandbox.collect(atLeast: 5 * accounts)
        try sandbox.checkem("settings", "on", "anything")
        try sandbox.checkem("sync", "shared")

        for number in 1...9 { try run("--vault others/\(number) sync shared") }
        try sandbox.checkem("sync")
        try sandbox.shell("cp -a data before; cp -a shared shared-before")
    }

    /// Each writes without hearing of the rest, as machines that have been offline do.
    func haveOthersWrite() throws {
        try sandbox.shell("cp -a shared written; sleep $((30 - EPOCHSECONDS % 30))")
        for number in 1...9 {
            try run("--vault others/\(number) edit Site\(number):ada --group g")
            try run("--vault others/\(number) code Site\(number):ada")
            try sandbox.shell("cp -au shared/. written; cp -a shared-before/. shared")
        }
    }

    /// The seconds and megabytes that `code` takes to catch up with them.
    func catchUp() throws -> (seconds: Double, megabytes: Double) {
        try sandbox.shell("rm -r data shared; cp -a before data; cp -a written shared")
        let cost = try code()
        guard try sandbox.checkem("list", "--group", "g", "--json").rows.count == 9 else {
            throw Failure("`code` did not catch up")
        }
        return cost
    }

    /// A time option keeps the code from being collected, which would be a write.
    func code() throws -> (seconds: Double, megabytes: Double) {
        var kilobytes = 0.0
        let time = try seconds {
            kilobytes = try sandbox.number(
                from: "env time -o cost -f %M checkem \(Self.options) code Site17:ada --next >/dev/null && cat cost")
        }
        return (time, kilobytes / 1000)
    }

    func run(_ words: String) throws {
        let outcome = try sandbox.shell("checkem \(Self.options) \(words)")
        guard outcome.status == 0 else { throw Failure("`\(words)` failed: \(outcome.errors)") }
    }
}

func measureFleet(_ report: Report) throws {
    report.heading("`code` after nine other machines wrote, with 10,000 accounts and 50,000 finds")
    let fleets = try [1000, 10_000].map(Fleet.init(accounts:))
    for fleet in fleets { try fleet.haveOthersWrite() }

    let large = fleets[1]
    let times = try medians(
        rounds: 3, fleets.map { fleet in { try fleet.catchUp().seconds } } + [{ try large.code().seconds }])
    report.figure("its time", times[1], "s")
    report.figure("  against the same with nothing to take in", times[1] / times[2], "times")
    report.figure("  against a tenth of the size", times[1] / times[0], "times", atMost: 12)
    report.figure("its memory", try large.catchUp().megabytes, "MB")

    try large.sandbox.write("other", "another passphrase")
    try large.run("--vault others/1 passwd --new-passphrase-file other")
    for number in 2...9 { try large.run("--vault others/\(number) edit Site\(number):ada --group h") }
    let waiting = try medians(rounds: 5, [{ try large.code().seconds }])[0]
    report.figure("while another machine's new passphrase is not given", waiting, "s")
    report.figure("  against nothing to take in", waiting / times[2], "times", atMost: 1.3)
}

func measureScreenshot(_ report: Report) throws {
    report.heading("Reading one code from a 1080p screenshot, against zbarimg")
    let sandbox = try Sandbox.unlocked(accounts: 1)
    try sandbox.checkem("qr", "site0", "--output", "code.png")

    for (name, page, ink) in [("light", "white", "black"), ("dark", "#202124", "#e8eaed")] {
        let picture = "\(sandbox.path)/\(name).png"
        try sandbox.shell(
            """
            convert -size 1920x1080 'xc:\(page)' -fill '\(ink)' -font DejaVu-Sans -pointsize 15 -annotate +40+40 "$(checkem help --all)" \
                -annotate +1300+40 "$(checkem help import)" code.png -geometry +900+500 -composite PNG24:\(picture)
            """)
        let times = try medians(
            rounds: 11, ["zbarimg -q --nodbus ", "checkem import --dry-run "].map { sandbox.timing($0 + picture) })
        report.figure("a \(name) page", times[1] * 1000, "ms")
        report.figure("  against zbarimg", times[1] / times[0], "times", atMost: 1.5)
    }
}

func measureRenewal(_ report: Report) throws {
    report.heading("A change to 1,000 accounts, until the agent's schedule is up to date")
    let sandbox = try Sandbox.unlocked(accounts: 1000)
    try sandbox.checkem("add", "-", input: "otpauth://hotp/Token?secret=\(Samples.key)")

    var round = 0
    let changes = ["settings set grace $1s", "code token", "rename site17:ada Site17:ada$1"]
    let times = try medians(
        rounds: 7,
        changes.map { change in
            {
                round += 1
                let script = "checkem \(change) && " + #"while pgrep -f "agent rene[w] --vault $HOME"; do :; done"#
                return try seconds {
                    guard try sandbox.shell(script, [String(round)]).status == 0 else {
                        throw Failure("`\(change)` failed")
                    }
                }
            }
        })

    report.figure("a setting, which needs a scan of the week", times[0] * 1000, "ms")
    report.figure("an HOTP code, against that", times[1] / times[0], "times", atMost: 0.5)
    report.figure("a rename, against that", times[2] / times[0], "times", atMost: 0.5)
}
