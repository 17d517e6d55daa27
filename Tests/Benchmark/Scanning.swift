import Accounts
import CYardstick
import Game
import Support
import TestSupport

func measureKernels(_ report: Report) throws {
    report.heading("Kernels on one core, for 25 keys, with truncation and look-up")
    let bitmap = Bitmap(Catalogue().enabled)
    let count = 4000
    let keys = (0..<25).map { _ in SecretBytes(randomBytes(20)) }
    let codeCount = Double(count * keys.count)
    for algorithm in Algorithm.allCases {
        let kernels = Kernel.available(for: algorithm) + [.libmd]
        let pads = PadStates(keys: keys, algorithm: algorithm)
        let scans = kernels.map { kernel in
            { seconds { kernel.scan(pads, counters: 60_000_000..<60_000_000 + count, bitmap: bitmap) { _, _, _ in } } }
        }
        let times = try medians(rounds: 21, scans + [{ seconds { ck_libcrypto_hmacs(count * keys.count) } }])

        for (kernel, time) in zip(kernels, times) {
            report.figure("\(algorithm.rawValue), \(kernel.name)", codeCount / time / 1e6, "M codes/s")
        }

        guard algorithm == .sha1, let libcrypto = times.last,
            let chosen = kernels.firstIndex(where: { $0.name == Kernel.chosen(for: algorithm).name })
        else { continue }

        let hasAVX2 = kernels.contains { $0.name == "AVX2" }
        report.figure("SHA1, libcrypto, with no truncation or look-up", codeCount / libcrypto / 1e6, "M codes/s")
        report.figure(
            "  \(kernels[chosen].name), which is chosen, against that", libcrypto / times[chosen], "times",
            atLeast: hasAVX2 ? 2.5 : nil)
    }
}

func measureScan(_ report: Report) throws {
    report.heading("`next sexts --within 200y` for one account, as a whole process")
    let one = try Sandbox.unlocked(accounts: 1)
    let search = "checkem next sexts --within 200y"
    let codes = Double(Duration.years(200).wholeSeconds / 30)
    let oathtoolCodes = 2_000_000
    let times = try medians(
        rounds: 5,
        [
            one.timing("oathtool --totp -w \(oathtoolCodes) 3132333435363738393031323334353637383930"),
            one.timing("taskset -c 0 " + search),
            one.timing("taskset -c 0,1 " + search),
        ])
    let rates = [Double(oathtoolCodes) / times[0], codes / times[1], codes / times[2]]
    for (name, rate) in zip(["oathtool --totp -w", "one core", "two cores"], rates) {
        report.figure(name, rate / 1e6, "M codes/s")
    }
    report.figure("one core against oathtool", rates[1] / rates[0], "times", atLeast: 3)
    let hasAVX512 = Kernel.available(for: .sha1).contains { $0.name == "AVX-512" }
    report.figure(
        "two cores against oathtool", rates[2] / rates[0], "times", atLeast: hasAVX512 ? 50 : 25,
        goal: hasAVX512 ? 64 : nil)
    report.figure("two cores against one", rates[2] / rates[1], "times", atLeast: 1.8)

    report.heading("A year for 40 accounts")
    let forty = try Sandbox.unlocked(accounts: 40)
    let year = try medians(
        rounds: 7,
        ["stats", "next sexts --within 1y", "next --within 1y", "next calendar --within 1y"].map {
            forty.timing("checkem " + $0)
        })
    for (name, time) in zip(["stats", "next sexts", "next, printing every default GET", "next calendar"], year) {
        report.figure(name, time, "s")
    }
    report.figure("stats against next sexts", year[0] / year[1], "times", atMost: 1.5)
    report.figure("next calendar against next sexts", year[3] / year[1], "times", atMost: 1.3)

    report.heading("Peak memory of `next sexts` for one account")
    let peak = { (span: String) in
        { try one.number(from: "env time -f %M checkem next sexts --within \(span) 2>&1 >/dev/null | tail -1") / 1000 }
    }
    let short = try medians(rounds: 5, [peak("1y")])[0]
    let long = try peak("1000y")()
    report.figure("1 year", short, "MB")
    report.figure("1,000 years", long, "MB")
    report.figure("  against 1 year", long / short, "times", atMost: 1.1)
}
