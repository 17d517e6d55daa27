import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// The rules of docs/keys.md, one at a time and with no files.
struct SyncPlanTests {
    private let first: KeyedVault

    init() throws {
        var editor = VaultEditor(Vault(), at: .seconds(1))
        editor.vault.local.copy = "a"
        _ = try editor.add([Account(uri: uri("Fern:ada"))])
        first = KeyedVault(vault: editor.vault, ring: KeyRing(try .cheap("first")))
    }

    private func changed(_ state: KeyedVault, to passphrase: String, generation: Int) throws -> KeyedVault {
        var state = state
        state.ring.replaceKey(with: try .cheap(passphrase), generation: generation)
        return state
    }

    private func files(_ others: [KeyedVault]) throws -> [SyncFile] {
        try others.enumerated().map { index, other in
            SyncFile(
                name: "\(index).checkem", modified: .epoch, content: .sealed(try SealedVault(sealing: other.shared)))
        }
    }

    private func plan(_ state: KeyedVault, meeting others: [KeyedVault], given: [VaultKey] = []) throws -> SyncPlan {
        try plan(state, files: files(others), given: given)
    }

    private func plan(_ state: KeyedVault, files: [SyncFile], given: [VaultKey] = []) -> SyncPlan {
        SyncPlan(
            state, sync: state.vault.local.sync ?? SyncState(folder: "/"), files: files, given: given, spareName: "z")
    }

    /// A copy that has a recovery key of its own, and has purged the account.
    private func thief() -> KeyedVault {
        var editor = VaultEditor(first.vault, at: .seconds(2))
        editor.purge(editor.contents.entries[0].id)
        editor.vault.keep(RecoveryKey(), made: .epoch)
        return KeyedVault(vault: editor.vault, ring: first.ring)
    }

    private func search(_ state: KeyedVault, meeting others: [KeyedVault]) throws -> KeySearch {
        KeySearch(
            state, reading: FolderReading(folder: SyncFolder(path: "/", files: FileSystem()), files: try files(others)))
    }

    @Test func ofTwoChangesMadeApartBothMachinesPickTheLater() throws {
        let earlier = try changed(first, to: "earlier", generation: 5)
        let later = try changed(first, to: "later", generation: 6)

        #expect(try plan(earlier, meeting: [later]).report.problems == [.locked(file: "0.checkem")])
        #expect(try plan(later, meeting: [earlier]).report.problems == [.outdated(file: "0.checkem")])
        #expect(try plan(earlier, meeting: [later], given: [later.key]).state.key == later.key)
    }

    @Test func equalGenerationsStillHaveOneWinner() throws {
        let pair = try ["one", "other"].map { try changed(first, to: $0, generation: 5) }
        let keys = try [(0, 1), (1, 0)].map { try plan(pair[$0], meeting: [pair[$1]], given: [pair[$1].key]).state.key }
        #expect(keys[0] == keys[1])
    }

    @Test func aFileUnderARetiredKeyAddsNoWayInAndPurgesNothing() throws {
        let state = try plan(changed(first, to: "new", generation: 5), meeting: [thief()]).state
        #expect(state.vault.recoveryKeys.isEmpty && state.contents.removed.count == 1)
    }

    @Test func nothingIsBelievedInFullWhileAFileIsLockedAndAllOfItAfterwards() throws {
        let both = try files([thief(), changed(first, to: "new", generation: 5)])

        let doubting = plan(first, files: both).state
        #expect(doubting.vault.recoveryKeys.isEmpty && doubting.contents.removed.count == 1)

        let settled = plan(doubting, files: [both[0]]).state
        #expect(settled.vault.recoveryKeys.count == 1 && settled.contents.removed.isEmpty)
    }

    @Test func whatALaggingMachineBelievedIsNotPassedOnUnderTheNewPassphrase() throws {
        let owner = try changed(first, to: "new", generation: 5)
        var lagging = try plan(first, meeting: [thief()]).state
        let own = RecoveryKey()
        lagging.vault.keep(own, made: .epoch)

        let adopted = try plan(lagging, meeting: [owner], given: [owner.key]).state
        let result = try plan(owner, meeting: [adopted]).state
        #expect(Array(result.vault.recoveryKeys.keys) == [own.id] && result.contents.removed.count == 1)
    }

    @Test func aHeaderCannotMakeARetiredKeyLive() throws {
        let forged = KeyedVault(vault: thief().vault, ring: KeyRing(first.key, generation: 9))
        let owner = try changed(first, to: "new", generation: 5)

        let state = try plan(owner, meeting: [forged], given: [first.key]).state
        #expect(state.ring == owner.ring && state.vault.recoveryKeys.isEmpty)
    }

    @Test func aRetiredPassphraseIsNotAdoptedAgainFromAStranger() throws {
        let owner = try changed(first, to: "new", generation: 5)

        var fromThief = try search(owner, meeting: [changed(first, to: "first", generation: 9)])
        #expect(throws: VaultError.retiredPassphrase) { try fromThief.tryOther(SecretBytes("first".utf8)) }

        var fromOwner = try search(owner, meeting: [changed(owner, to: "first", generation: 9)])
        try fromOwner.tryOther(SecretBytes("first".utf8))
        #expect(fromOwner.keys.count == 1)
    }

    @Test func theOldPassphraseIsNotTriedOnceTheNewOneHasBeenGiven() throws {
        let owner = try changed(first, to: "new", generation: 5)
        var search = try search(first, meeting: [owner, changed(thief(), to: "first", generation: 9)])

        try search.tryOwn(SecretBytes("first".utf8))
        try search.tryOther(SecretBytes("new".utf8))
        #expect(search.keys == [owner.key])
    }

    @Test func aChangeByRelease1IsAdoptedAndRetiresEveryKeyHeld() throws {
        let other = KeyedVault(vault: first.vault, ring: KeyRing(try .cheap("new"), retiredIDs: ["some other id"]))

        let ring = try plan(first, meeting: [other], given: [other.key]).state.ring
        #expect(ring.key == other.key && !ring.isLive(first.key.id))
    }

    @Test func anOwnFileThatCannotBeReadIsNeverWrittenOver() throws {
        let sealed = try SealedVault(sealing: changed(first, to: "abandoned", generation: 5))
        let result = plan(first, files: [SyncFile(name: "a.checkem", modified: .epoch, content: .sealed(sealed))])
        #expect(result.state.vault.local.copy == "z" && result.replacedFiles.isEmpty)
    }

    @Test func aHeaderThatLeavesNoRoomToCountOnIsNotFollowed() throws {
        let files = try [70, (1 << 62) - 1].map { try SealedVault(sealing: changed(first, to: "x", generation: $0)) }
        #expect(KeyRing.generation(after: 3, and: files.map(\.generation), at: .zero) == 71)
    }
}
