import Session
import Vault

extension UnlockedVault {
    /// The accounts that can have GETs, among those named, or all if none is. It says so when there are none.
    func searchableEntries(named queries: [String] = [], call: Call) throws -> [Entry] {
        let chooser = AccountChooser(call.session, verb: "choose")
        let ids = Set(try queries.map { try chooser.account([$0], in: self).id })
        let chosen = contents.entries.filter { queries.isEmpty || ids.contains($0.id) }
        let searchable = chosen.filter(\.canGet)

        if searchable.isEmpty {
            call.console.note(
                chosen.isEmpty
                    ? Advice.noAccounts
                    : "Only time-based codes of six or more digits have GETs, and not with an offset or `--gets off`.")
        }
        return searchable
    }
}
