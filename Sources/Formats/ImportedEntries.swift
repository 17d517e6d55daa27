/// What was found in the input: the accounts, and a word about everything else.
package struct ImportedEntries {
    /// An entry that gave no account, with the reason.
    package struct Skipped: Equatable {
        /// The entry's label if it has one, and where it stands.
        package let entry: String
        package let reason: Failure
    }

    /// The error for too many accounts. It ends the whole import, where any other error spoils only one file.
    package struct TooManyEntries: Reportable {
        package var report: Failure {
            Failure(
                "the input holds more than the limit of 10,000 accounts",
                remedy: "nothing was added; split it between vaults")
        }
    }

    package private(set) var accounts: [Account] = []
    package private(set) var skipped: [Skipped] = []
    /// Entries that the other app had in its bin.
    package private(set) var binned: [String] = []
    package private(set) var warnings: [Failure] = []
    /// What a reader has to say of how it read a file.
    package internal(set) var remarks: [String] = []
    /// How many entries seem to hold a key where their app keeps none. Each has a warning.
    private(set) var possibleKeyCount: Int = 0
    /// The file being read, for messages.
    package var sourceName: String?
    /// The codes of each Google export that have been seen.
    var transferCodes: [GoogleTransfer.Batch: Set<Int>] = [:]
    private let amend: (inout AccountDraft) throws -> Void

    /// Starts with no entries. `amend` is applied to each entry before it is checked.
    package init(amend: @escaping (inout AccountDraft) throws -> Void = { _ in }) { self.amend = amend }

    package var entryCount: Int { accounts.count + skipped.count + binned.count }

    /// Whether the input is known to have keys that gave no account, so that it must not be deleted.
    package var leavesKeysBehind: Bool { !skipped.isEmpty || possibleKeyCount > 0 || !missingTransferCodes.isEmpty }

    /// Takes one entry, or records why not. `label` names it if even reading it fails.
    package mutating func take(
        at place: String?, label: String? = nil, isBinned: Bool = false, _ read: () throws -> AccountDraft
    ) throws(TooManyEntries) {
        guard entryCount < Account.mostInVault else { throw TooManyEntries() }

        var label = label
        do {
            var draft = try read()
            do {
                defer { if !(draft.issuer + draft.name).trimmed.isEmpty { label = draft.label.text } }
                try amend(&draft)
            }

            guard !isBinned else { return binned.append(name(label, at: place)) }
            let account = try draft.validated()
            accounts.append(account)
            if draft.secretLooksCut(in: account) {
                warn(
                    "the key of \(name(label, at: nil)) has an odd length, as if a character was lost",
                    remedy: "check that the site accepts its code")
            }
        } catch {
            guard !isBinned else { return binned.append(name(label, at: place)) }
            skipped.append(Skipped(entry: name(label, at: place), reason: Failure(reporting: error)))
        }
    }

    mutating func warn(_ problem: String, remedy: String? = nil) { warnings.append(Failure(problem, remedy: remedy)) }

    mutating func leaveOutPossibleKey(of label: String?, at place: String?, in part: String) {
        possibleKeyCount += 1
        warn(
            "\(name(label, at: place)) seems to have a key or URI in \(part), and was left out",
            remedy: "if it is in use, give it to `checkem add`")
    }

    /// What a message calls an entry.
    func name(_ label: String?, at place: String?) -> String {
        let position = [sourceName?.sanitized, place].compactMap { $0 }.joined(separator: ", ")
        guard let label = label?.trimmed.nonEmpty, !Self.mayHoldKey(label) else {
            return position.nonEmpty ?? "the account"
        }

        let scalars = label.unicodeScalars
        let shown = (scalars.count > 80 ? String(Substring(scalars.prefix(77))) + "..." : label).sanitized
        return place == nil ? shown : "\(shown) (\(position))"
    }

    /// Whether a label may hold a key, as when a URI has lost its `?` or columns are swapped.
    private static func mayHoldKey(_ label: String) -> Bool {
        label.lowercased().contains(text: "secret=")
            || label.components(separatedBy: ":").contains(where: \.isEvidentlyKey)
    }
}
