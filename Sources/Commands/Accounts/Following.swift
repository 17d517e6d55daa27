import Session
import Terminal
import Vault

/// The forms of `import` that start, stop and read followed paths.
struct Following {
    let call: Call
    let isDryRun: Bool

    private var console: Console { call.console }

    func start(_ paths: [String], with files: InputFiles) throws {
        let follower = try follower(of: call.session.open())
        var status = ExitStatus.success

        for path in paths {
            do {
                let outcome = try follower.start(path, with: files)
                report(started: outcome)
                if outcome.entries.leavesKeysBehind, status == .success { status = .failure }
            } catch  where !Signals.isInterrupted {
                let failure = Failure(reporting: error).located(in: InputFiles.name(ofArgument: path, on: call.host))
                console.report(failure)
                status = failure.status
            }
        }
        guard status == .success else { throw QuietExit(status: status) }
    }

    func stop(_ paths: [String]) throws {
        let vault = try call.session.open()
        let followed = vault.contents.followed

        // The path is looked at only if it has to be, since it may be stalled.
        let chosen = try paths.map { path in
            guard
                let match = followed.first(where: { $0.path == path })
                    ?? followed.first(where: { $0.path == Follower.absolute(path, on: call.host) })
            else {
                throw Failure(
                    "\(InputFiles.name(ofArgument: path, on: call.host)) is not followed",
                    remedy: "`checkem import` lists what is")
            }
            return match
        }

        try vault.update { editor in for match in chosen { editor.unfollow(match.path) } }
        for match in chosen {
            console.note(
                "Stopped following \(match.path.sanitized)\(match.password == nil ? "" : ", and forgot its password"). Its accounts stay."
            )
        }
    }

    func readAll() throws {
        let vault = try call.session.open()
        guard !vault.contents.followed.isEmpty else {
            throw Failure.usage(
                "`import` needs FILE, since nothing is followed",
                remedy: "write `checkem import FILE`, with --follow to keep up with it")
        }

        let outcomes = try follower(of: vault).readAll(isPatient: true)
        for outcome in outcomes {
            reportChanges(in: outcome)
            if let followed = vault.contents.followed.first(where: { $0.path == outcome.path }) {
                show(followed, trouble: outcome.trouble, among: vault.contents.entries)
            }
        }
        if outcomes.contains(where: { $0.trouble != nil }) { throw QuietExit(status: .failure) }
    }

    private func follower(of vault: any UnlockedVault) throws -> Follower {
        var follower = Follower(call.session, vault: try vault.stored)
        follower.isDryRun = isDryRun
        return follower
    }

    private func reportChanges(in outcome: Follower.Outcome) {
        let limit = console.reachesPerson ? Console.mostListedForPerson : Import.mostListed
        console.report(changesIn: outcome, atMost: isDryRun ? .max : limit, isDryRun: isDryRun)
        if let trouble = outcome.trouble { console.warn(trouble) }
    }

    private func report(started outcome: Follower.Outcome) {
        guard let report = outcome.report else { return }
        reportChanges(in: outcome)
        console.reportLeftovers(of: outcome.entries)
        for label in report.skippedAsRemoved { console.note("Left out \(label.shown), which you removed here.") }
        for label in report.repeats {
            console.note("Left out \(label.shown), which has the same key as another entry.")
        }

        let leftOut =
            outcome.entries.skipped.count + outcome.entries.binned.count + report.skippedAsRemoved.count
            + report.repeats.count + report.skippedAsOld.count
        let counts =
            "\(report.added.count.grouped) added, \(report.alreadyPresent.count.grouped) already present, \(leftOut.grouped) skipped."
        let summary = isDryRun ? "Dry run, so nothing was changed. It would be: " + counts : counts

        if call.wantsJSON {
            for account in report.alreadyPresent { console.print(json: account.json + [("added", false)]) }
            for account in report.added { console.print(json: account.json + [("added", true)]) }
            console.note(summary)
        } else {
            console.print(prose: summary, indent: 0, .bold)
        }
        if !isDryRun {
            console.note("Following \(outcome.path.sanitized). What is new there is read before a code is given.")
        }
    }

    private func show(_ followed: FollowedPath, trouble: Failure?, among entries: [Entry]) {
        let goneIDs = Set(followed.goneIDs)
        let gone = entries.filter { goneIDs.contains($0.id) }.map(\.label)

        guard !call.wantsJSON else {
            return console.print(json: [
                ("path", .string(followed.path)), ("file", JSON(followed.lastRead?.name)),
                ("written", JSON(followed.lastRead.map { TimeText.rfc3339($0.time) })),
                ("problem", JSON(trouble?.problem)),
                ("gone", JSON(gone.map(\.text))), ("skipped", JSON(followed.skipped)),
            ])
        }

        console.print(
            Styled(followed.path.sanitized, .bold)
                + (trouble == nil ? Styled("  up to date", .good) : Styled("  cannot be read", .bad)))
        console.print(prose: followed.lastReading(now: call.host.clock.now).capitalizedFirst + ".", indent: 2)
        if !gone.isEmpty {
            let named = gone.prefix(console.reachesPerson ? Console.mostListedForPerson : .max).map(\.shown)
            let more =
                gone.count > named.count ? ", and \((gone.count - named.count).grouped) more that --json lists" : ""
            console.print(prose: "Gone from there, and kept here: \(named.joined(separator: ", "))\(more).", indent: 2)
        }
        for entry in followed.skipped { console.print(prose: "Skipped \(entry.sanitized).", indent: 2) }
    }
}

extension FollowedPath {
    /// Which backup was read last, in words.
    func lastReading(now: Moment) -> String {
        lastRead.map { "the last backup read is \($0.name.sanitized), of \(TimeText.dateAndClock($0.time, now: now))" }
            ?? "no backup has been read"
    }
}
