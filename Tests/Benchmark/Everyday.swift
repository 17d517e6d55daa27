import Support
import TestSupport

func measurePrompt(_ report: Report) throws {
    report.heading("The prompt and the agent, with 40 accounts")
    let sandbox = try Sandbox.unlocked(accounts: 40)
    let agent = try sandbox.settledAgent()
    try sandbox.checkem("settings", "off", "all", "calendar")
    try sandbox.checkem("settings", "on", "sexts")
    try eventually("no GET is live") { try sandbox.checkem("prompt").output.isEmpty }
    SystemClock().sleep(for: .seconds(1))
    let wakeUps = { Double(processFigure("voluntary_ctxt_switches", of: agent) ?? .max) }
    let before = wakeUps()
    SystemClock().sleep(for: .seconds(5))
    report.figure("times the idle agent woke in 5 s", wakeUps() - before, "", atMost: 0)
    try measureHooks(report, in: sandbox, state: "no GET")

    try sandbox.checkem("settings", "add", "anything", "??????")
    try eventually("a GET is live") { try !sandbox.checkem("prompt").output.isEmpty }
    try measureHooks(report, in: sandbox, state: "GET live")
    let placing = try time("__checkem_show; __checkem_hide", in: "zsh", sandbox: sandbox)
    report.figure("  placing and removing the segment afterwards", placing, "ms")
    report.figure(
        "agent's memory, with a full schedule", Double(processFigure("VmRSS", of: agent) ?? .max) / 1000, "MB",
        atMost: 25)
}

private func measureHooks(_ report: Report, in sandbox: Sandbox, state: String) throws {
    for shell in ["bash", "zsh"] {
        let milliseconds = try time("__checkem_prompt", in: shell, sandbox: sandbox)
        report.figure("\(shell) hook, \(state)", milliseconds, "ms")
        report.figure(
            "  against starting oathtool", try milliseconds / sandbox.oathtoolMilliseconds(), "times", atMost: 0.25)
    }
}

/// Milliseconds for one run of some of the hook's functions.
private func time(_ calls: String, in shell: String, sandbox: Sandbox) throws -> Double {
    try sandbox.write(
        "loop",
        """
        PS1='$ '; eval "$(checkem hook \(shell))"; checkem_refresh
        start=$EPOCHREALTIME; for ((i = 0; i < 5000; i++)); do \(calls); done
        awk "BEGIN { print ($EPOCHREALTIME - $start) / 5 }"
        """)

    let command = shell == "zsh" ? "zsh -f -i loop" : "bash --norc -i loop"
    return try medians(rounds: 5, [{ try sandbox.number(from: command) }])[0]
}

func measureDailyUse(_ report: Report) throws {
    report.heading("Whole commands, with 40 accounts and the agent unlocked")
    let sandbox = try Sandbox.unlocked(accounts: 40)
    let times = try medians(
        rounds: 201,
        [
            sandbox.timing("oathtool --totp 3132333435363738393031323334353637383930"),
            sandbox.timing("checkem code site17"),
            sandbox.timing("checkem next quads"),
        ])
    try sandbox.write(
        "loop",
        """
        . \(Sandbox.project)/completions/checkem.bash; COMP_LINE='checkem code site17'; COMP_POINT=19
        start=$EPOCHREALTIME; for ((i = 0; i < 20; i++)); do _checkem checkem site17; done
        [[ $COMPREPLY == Site17:ada ]] && awk "BEGIN { print ($EPOCHREALTIME - $start) / 20 }"
        """)
    let completion = try medians(rounds: 11, [{ try sandbox.number(from: "bash --norc loop") }])[0]
    report.figure("oathtool --totp", times[0] * 1000, "ms")
    report.figure("code", times[1] * 1000, "ms")
    report.figure("  against oathtool", times[1] / times[0], "times", atMost: 6, goal: 4)
    for (name, time, bar) in [("completing an account in bash", completion, 10.0), ("next quads", times[2], 20)] {
        report.figure(name, time * 1000, "ms")
        report.figure("  against oathtool", time / times[0], "times", atMost: bar)
    }
}

func measureHeavyUse(_ report: Report) throws {
    report.heading("`code` with 400 accounts, 10,000 finds and three other machines, against 40 accounts alone")
    let light = try Sandbox.unlocked(accounts: 40)
    let heavy = try Sandbox.unlocked(accounts: 400)
    try heavy.collect(atLeast: 10_000)

    let folder = heavy.path + "/shared"
    try heavy.checkem("sync", folder)
    for number in 1...3 {
        try heavy.shell("CHECKEM_AGENT=off checkem --vault other\(number) --passphrase-file passphrase sync shared")
    }

    let machines = try heavy.checkem("sync", "--json").rows.count
    report.figure("finds", Double(try heavy.checkem("collection", "--json").rows.count), "", atLeast: 10_000)
    report.figure("other machines", Double(machines - 1), "", atLeast: 3)
    for sandbox in [light, heavy] { try sandbox.waitForRenewal() }

    let times = try medians(
        rounds: 201, [light, heavy].map { $0.timing("checkem code site17:ada") } + [heavy.timing("checkem collection")])
    report.figure("40 accounts", times[0] * 1000, "ms")
    report.figure("400 accounts, with the finds and machines", times[1] * 1000, "ms")
    report.figure("  against 40", times[1] / times[0], "times", atMost: 3.2, goal: 2)
    report.figure("`collection`, with the finds", times[2] * 1000, "ms")
    report.figure("  against `code` with 40", times[2] / times[0], "times", atMost: 28)
}

extension Sandbox {
    /// With a pattern that every code matches, each account has a find for each period of the grace.
    func collect(atLeast count: Int) throws {
        let accountCount = try checkem("list", "--json").rows.count
        try checkem("settings", "add", "anything", "??????")
        try checkem("settings", "set", "grace", "\(30 * (count / accountCount - 1))s")
        try checkem("collect")
        try checkem("settings", "off", "anything")
    }

    /// The helper that works out a new schedule would otherwise run beside what is timed.
    func waitForRenewal() throws {
        try eventually("the schedule is renewed") { try shell(#"pgrep -f "agent rene[w] --vault $HOME""#).status == 1 }
    }
}

func measureImport(_ report: Report) throws {
    report.heading("Importing a URI list into an empty vault")
    let times = try medians(
        rounds: 5,
        [1000, 10_000].map { count in
            {
                let sandbox = try Sandbox.unlocked(accounts: 0)
                var random = SeededRandom(seed: count)
                return try sandbox.timing("checkem import " + sandbox.write("uris", random.uris(count)))()
            }
        })
    report.figure("1,000 accounts", times[0], "s")
    report.figure("10,000 accounts", times[1], "s")
    report.figure("  against 1,000", times[1] / times[0], "times", atMost: 13)
}
