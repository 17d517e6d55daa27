import Support
import TestSupport

func measureLogins(_ report: Report) throws {
    report.heading("Logging in to an sshd on loopback, and a terminal's output under `run`")
    let home = try Sandbox.unlocked(accounts: 60)
    let server = try SSHServer("db1", in: home, period: 1).link()
    try home.write("echo", "#!/bin/sh\necho \"$CODE\"\n")
    try home.shell("chmod +x echo; seq 3000000 >text")

    // Each login starts with a new code, so that neither kind waits for one.
    let logins = [
        "export SSH_ASKPASS=~/echo SSH_ASKPASS_REQUIRE=force CODE=$(checkem code db1)",
        #"eval "$(checkem hook bash --ssh)""#,
    ]
    let timed = { (command: String) in "TIMEFORMAT=%R; { time \(command) >/dev/null 2>&1; } 2>&1" }
    let times = try medians(
        rounds: 11,
        logins.map { setup in { try home.number(from: "sleep 1; \(setup); " + timed("ssh -F ssh_config db1 true")) } })
    guard server.loginCount == 22, server.failureCount == 0 else { throw Failure("a login failed: \(server.log)") }
    report.figure("what a linked login adds to one answered by `echo`", (times[1] - times[0]) * 1000, "ms", atMost: 50)

    // The outer `script` is the user's terminal.
    let relays = ["script -qec 'cat text' /dev/null", "checkem run -- cat text"]
    let spans = try medians(
        rounds: 5,
        relays.map { relay in { try home.number(from: timed("script -qec \"\(relay)\" /dev/null </dev/null")) }
        })
    report.figure("the speed of `run`, against that of `script`", spans[0] / spans[1], "times", atLeast: 0.5)
}
