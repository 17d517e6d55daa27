import Support
import TestSupport

func measureAgainstPass(_ report: Report) throws {
    report.heading("`code` with 60 accounts and the agent unlocked, against `pass otp` with gpg-agent running")
    let sandbox = try Sandbox.unlocked(accounts: 60)
    defer { _ = try? sandbox.shell("gpgconf --kill all") }

    let setUp = try sandbox.shell(
        """
        gpg --batch --passphrase '' --quick-generate-key ada future-default default never && pass init ada &&
        echo 'otpauth://totp/Site17?secret=\(Samples.key)' | pass otp insert site17 && pass otp site17
        """)
    guard setUp.status == 0 else {
        return report.heading("  Left out. It needs the packages pass and pass-extension-otp.")
    }

    let builds =
        try [sandbox] + [Sandbox.baseline].compactMap { try $0.map { try Sandbox.unlocked(accounts: 60, binary: $0) } }
    let times = try medians(
        rounds: 201, [sandbox.timing("pass otp site17")] + builds.map { $0.timing("checkem code site17") })
    report.figure("pass otp", times[0] * 1000, "ms")
    report.figure("code", times[1] * 1000, "ms")
    report.figure("  how many times as fast", times[0] / times[1], "times", atLeast: 5.2, goal: 8)
    for time in times.dropFirst(2) { report.figure("code, with the baseline", time * 1000, "ms") }
}

/// hashcat's rate swings by a third from run to run, so it sets no bar.
func measureAgainstHashcat(_ report: Report) throws {
    report.heading("`next sexts --within 4y` with 60 accounts, against hashcat's HMAC-SHA1")
    let sandbox = try Sandbox.unlocked(accounts: 60)
    guard Program("hashcat", environment: sandbox.environment) != nil else {
        return report.heading("  Left out. It needs the packages hashcat, pocl-opencl-icd and ocl-icd-libopencl1.")
    }

    let codes = Double(60 * Duration.years(4).wholeSeconds / 30)
    let search = sandbox.timing("checkem next sexts --within 4y")
    let hashcat = "hashcat -b -m 160 -D 1 --force --machine-readable | awk -F: '$2 == 160 { print $NF }'"
    let rates = try medians(rounds: 3, [{ try sandbox.number(from: hashcat) }, { try codes / search() }])

    report.figure("hashcat", rates[0] / 1e6, "M hashes/s")
    report.figure("checkem", rates[1] / 1e6, "M codes/s")
    report.figure("  against hashcat", rates[1] / rates[0], "times")
}
