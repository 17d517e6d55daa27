import Formats
import Terminal
import Vault

extension Console {
    /// The most accounts that are listed in full for a person. Past that, only those that need attention are.
    package static let mostListedForPerson: Int = 10

    /// Says what a followed backup has changed: all of it if that is little, and otherwise how much and what needs
    /// attention.
    package func report(changesIn outcome: Follower.Outcome, atMost limit: Int, isDryRun: Bool = false) {
        for label in outcome.report?.skippedAsOld ?? [] { note(Addition.oldKeyNotice(for: label)) }
        // A new key has a notice of its own, which stays due until it has been given.
        let changes = (outcome.report?.changes ?? []).filter { isDryRun || $0.kind != .newKey }
        guard !changes.isEmpty else { return }

        let listed = changes.count <= limit ? changes : changes.filter(\.needsAttention)
        let addedCount = changes.count { $0.kind == .added }
        let counts =
            listed.count == changes.count
            ? ""
            : " \(addedCount.counting("account")) added, and \((changes.count - addedCount).counting("other change"))."

        note("\(isDryRun ? "A dry run of" : "From") \(outcome.path.sanitized):" + counts)
        for change in listed { note(change.sentence) }
    }

    /// Says everything about what was read but its accounts.
    package func reportLeftovers(of imported: ImportedEntries) {
        for remark in imported.remarks { note(remark, .dim) }
        for warning in imported.warnings + imported.missingTransferCodes { warn(warning) }
        for entry in imported.binned { note("Left out \(entry), which was in the other app's bin.") }
        for skipped in imported.skipped { report(skipped.reason.located(in: skipped.entry), as: "skipped") }
    }
}

extension Addition {
    /// What happened, or with `isDryRun` what would.
    package func summary(isDryRun: Bool = false) -> String {
        let label = account.label.shown
        let event =
            switch outcome {
            case .added: isDryRun ? "Would add \(label)." : "Added \(label)."
            case .addedUnderNewLabel:
                "\(isDryRun ? "Would add" : "Added") \(label), numbered because another account has its label or alias."
            case .restored: "\(isDryRun ? "Would restore" : "Restored") \(label), which had been removed."
            case .oldKey: Self.oldKeyNotice(for: account.label)
            case .alreadyPresent where movesCounter: "\(label) is already present."
            case .alreadyPresent: "\(label) is already present; the duplicate was left out."
            }
        return event + (counterNews(isDryRun: isDryRun).map { " " + $0 } ?? "")
    }

    package static func oldKeyNotice(for label: Label) -> String {
        "Left out an old key of \(label.shown), which a newer one has replaced. `checkem restore` can swap them."
    }

    /// Whether the user would want to hear of it even among hundreds.
    package var needsAttention: Bool { [.addedUnderNewLabel, .restored, .oldKey].contains(outcome) || hasCounterNews }

    package var hasCounterNews: Bool { counterNews(isDryRun: false) != nil }

    private var movesCounter: Bool {
        guard let formerCounter, let offeredCounter else { return false }
        return formerCounter < offeredCounter
    }

    private func counterNews(isDryRun: Bool) -> String? {
        guard let formerCounter, let offeredCounter, formerCounter != offeredCounter else { return nil }

        if movesCounter {
            return "Its counter \(isDryRun ? "would move" : "moved") from \(formerCounter) to \(offeredCounter)."
        }
        return "Its counter stays at \(formerCounter), not \(offeredCounter), so that no code is given twice."
    }
}

extension Difference.Change {
    /// Whether the user would want to hear of it even among hundreds, as of an account that had to be numbered.
    fileprivate var needsAttention: Bool {
        [.otherAccount, .newKey, .otherCodes].contains(kind) || (kind == .added && subject.hasSuffix(")"))
    }
}
