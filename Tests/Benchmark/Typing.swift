import Support
import TestSupport

func measurePicking(_ report: Report) throws {
    report.heading("`pick` with 1,000 accounts, at 80 x 24")
    try report.keyFigure("from a key to its frame, for the slowest key", typeInto("pick", figures: 1)[0], atMost: 8)
}

func measureShell(_ report: Report) throws {
    report.heading("The shell with 1,000 accounts and 1,000 lines of history, at 80 x 24")
    let figures = try typeInto("shell", figures: 3)

    try report.keyFigure("from a key to its frame, for the slowest key", figures[0], atMost: 5)
    try report.keyFigure("from Tab to its menu, for the slowest", figures[1], atMost: 8)
    report.figure("times it woke in 5 s, with nothing to count", figures[2], "", atMost: 0)
}

func measureKey(_ report: Report) throws {
    report.heading("From the hook's key to the picker, with 60 accounts and the agent unlocked")
    let figures = try typeInto("key", accounts: 60, figures: 4)
    report.figure("oathtool --totp", figures[3], "ms")

    for (shell, time) in zip(["bash", "zsh", "fish"], figures) {
        report.figure(shell, time, "ms")
        report.figure("  against oathtool", time / figures[3], "times", atMost: 6)
    }

    guard let baseline = Sandbox.baseline else { return }
    let times = try medians(
        rounds: 3,
        [Sandbox.binary, baseline].map { binary in { try typeInto("key", accounts: 60, figures: 4, binary: binary)[0] }
        })
    report.figure("bash, with the baseline", times[1], "ms")
    report.figure("  this build against that", times[0] / times[1], "times")
}

private func typeInto(_ program: String, accounts: Int = 1000, figures count: Int, binary: String = Sandbox.binary)
    throws -> [Double]
{
    let sandbox = try Sandbox.unlocked(accounts: accounts, binary: binary)
    let outcome = try sandbox.shell(#"python3 "$@""#, [Sandbox.project + "/Tests/Scripts/typist.py", program])

    let figures = outcome.lines.compactMap(Double.init)
    guard figures.count == count else { throw Failure("typing into `\(program)` failed: \(outcome.errors)") }
    return figures
}

extension Report {
    fileprivate func keyFigure(_ name: String, _ milliseconds: Double, atMost most: Double) throws {
        figure(name, milliseconds, "ms")
        figure(
            "  against starting oathtool", try milliseconds / Sandbox(fakesClock: false).oathtoolMilliseconds(),
            "times", atMost: most)
    }
}
