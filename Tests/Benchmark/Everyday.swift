import Platform
import Support

func measurePrompt(_ report: Report) throws {
    report.heading("The prompt and the agent, with 40 accounts")
    let sandbox = try Sandbox.unlocked(accounts: 40)
    let agent = try sandbox.settledAgent()
    try sandbox.checkem("settings", "off", "all")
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
        report.figure("\(shell) hook, \(state)", milliseconds, "ms", atMost: 0.1)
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
    for (name, time, bar) in [
        ("code", times[1], 10.0), ("completing an account in bash", completion, 10), ("next quads", times[2], 20),
    ] {
        report.figure(name, time * 1000, "ms")
        report.figure("  against oathtool", time / times[0], "times", atMost: bar)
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
    report.figure("10,000 accounts", times[1], "s", atMost: 2)
    report.figure("  against 1,000", times[1] / times[0], "times", atMost: 13)
}
