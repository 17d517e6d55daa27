import Session
import Terminal
import Vault

/// Why a site may have refused an account's code.
struct AccountCheckup {
    /// A match is said to be possibly chance unless the odds against that are at least this.
    private static let convincingOdds: Int = 2000

    let entry: Entry
    let contents: Contents
    let ledger: CodeLedger?
    let now: Moment

    private var generator: Generator { entry.generator }
    private var label: String { entry.label.shown }

    var findings: [Finding] {
        var findings = [used]
        if let written = contents.lastWritten, written - now > .seconds(60) {
            let gap = DurationText.rough(written - now)
            findings.append(
                Finding(
                    "clock", .warning,
                    Failure("the clock is \(gap) earlier than the vault's last write", remedy: Checkup.clockRemedy)))
        }
        if let old = contents.oldKeys(of: entry).first {
            findings.append(
                Finding(
                    "key", .note,
                    Failure(
                        "\(label) has an old key, which the site keeps if you never confirmed the new one",
                        remedy: "`checkem restore \(word(old))` swaps them")))
        }
        if let mark = generator.offsetMark {
            findings.append(
                Finding(
                    "offset", .note,
                    Failure(
                        "it has an \(mark), which is wrong if the site's clock has been put right",
                        remedy: "`checkem edit \(word(entry)) --offset 0` ends it")))
        }
        return findings
    }

    /// What would give a code that works.
    func finding(for code: String) -> Finding {
        let others = contents.oldKeys(of: entry) + contents.entries.filter { $0.id != entry.id }
        let search = CodeSearch(for: code, from: generator, orElse: others, at: now)
        let doubt =
            search.odds >= Self.convincingOdds
            ? ""
            : ". That could be chance, about one time in \(max(1, search.odds).grouped), so check with a second code first"

        switch search.explanation {
        case .same: return Finding("code", ok: "that is the code that checkem gives")
        case .edited(let right):
            let clock =
                right.offset == generator.offset
                ? "" : "; but if this machine's clock is the wrong one, set that instead"
            return Finding(
                "code", .warning,
                Failure(
                    "this key gives that code with other settings" + doubt,
                    remedy: "run `checkem edit \(word(entry)) \(options(for: right))`" + clock))
        case .other(let other):
            let remedy =
                other.oldKeyOf == nil
                ? "use that account there" : "`checkem restore \(word(other))` brings that key back"
            return Finding(
                "code", .warning, Failure("that is the code of \(other.label.shown)" + doubt, remedy: remedy))
        case nil:
            return Finding(
                "code", .warning,
                Failure(
                    "no offset, counter or usual parameter gives that code, so it comes from another key",
                    remedy: "set the site up again, and run `checkem add --replace \(word(entry))`"))
        }
    }

    private var used: Finding {
        guard let period = generator.period else {
            return Finding(
                "counter", .note,
                Failure(
                    "its counter is \(generator.counter ?? 0), and the site's may be elsewhere if another device has this key",
                    remedy: "give a code from that device with --code"))
        }
        let wasUsed = [now, now - period.duration].contains { ledger?.hasHandedOut(codeOf: generator, at: $0) == true }
        guard wasUsed else { return Finding("used", ok: "its latest codes have not been handed out on this machine") }
        return Finding(
            "used", .note,
            Failure(
                "its latest code has been handed out here, and a site takes each only once",
                remedy: "`checkem code \(word(entry)) --unused` waits for the next"))
    }

    private func options(for right: Generator) -> String {
        let values: [(String, (Generator) -> String?)] = [
            ("type", { $0.type }), ("algorithm", { $0.kind == .steam ? nil : $0.algorithm.rawValue }),
            ("digits", { $0.kind == .steam ? nil : String($0.digits) }),
            ("period", { $0.kind == .steam ? nil : $0.period.map { String($0.seconds) } }),
            ("counter", { $0.counter.map(String.init) }), ("offset", { DurationText.signed($0.offset) }),
        ]
        return values.compactMap { name, value in
            value(right) == value(generator) ? nil : value(right).map { "--\(name) \($0)" }
        }
        .joined(separator: " ")
    }

    private func word(_ entry: Entry) -> String { ShellWords.escaped(entry.label.shown, inside: nil) }
}
