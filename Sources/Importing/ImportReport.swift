import Basics
import Drawing
import Interchange
import OneTimeCodes
import VaultStore

extension Console {
    /// Says everything about what was read but its accounts.
    package func reportLeftovers(of imported: ImportedEntries) {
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
            case .alreadyPresent where movesCounter: "\(label) is already present."
            case .alreadyPresent: "\(label) is already present; the duplicate was left out."
            }
        return event + (counterNews(isDryRun: isDryRun).map { " " + $0 } ?? "")
    }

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
