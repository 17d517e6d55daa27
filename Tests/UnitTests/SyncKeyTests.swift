import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// The rules of docs/keys.md, one at a time and with no files.
struct SyncKeyTests {
    private let first: KeyedVault

    init() throws {
        var editor = VaultEditor(Vault(), at: .seconds(1))
        editor.vault.local.copy = "aaaaaaaaaaaaaaaa"
        editor.vault.local.home = "here"
        _ = try editor.add([Account(uri: uri("Fern:ada"))])
        first = KeyedVault(vault: editor.vault, ring: KeyRing(try .cheap("first")))
    }

    private func changed(_ state: KeyedVault, to passphrase: String, generation: Int) throws -> KeyedVault {
        var state = state
        state.ring.adopt(KeyRing(try .cheap(passphrase), generation: generation))
        return state
    }

    private func reading(_ others: [KeyedVault], names: [String]? = nil) throws -> FolderReading {
        let files = try others.enumerated().map { index, other in
            SyncFile(
                name: names?[index] ?? "\(index).checkem", modified: .epoch,
                content: .sealed(try SealedVault(sealing: other.shared)))
        }
        return FolderReading(folder: SyncFolder(path: "/", files: FileSystem()), files: files)
    }

    private func merge(_ state: KeyedVault, with reading: FolderReading, opened: KeyedVault? = nil) -> Merge {
        let inputs = MergeInputs(
            newestBackup: .none, folder: .success(reading), cache: nil, home: Home(id: "here", hostName: "", paths: []),
            sinceEpoch: .zero)
        return Merge(state, saved: nil, with: inputs, request: Merge.Request(opened: opened))
    }

    private func problems(of state: KeyedVault, meeting others: [KeyedVault]) throws -> [SyncProblem]? {
        let reading = try reading(others)
        return merge(state, with: reading).cache?.report(on: reading).problems
    }

    /// A copy that has a recovery key of its own, and has purged the account.
    private func thief() -> KeyedVault {
        var editor = VaultEditor(first.vault, at: .seconds(2))
        editor.purge(editor.contents.entries[0].id)
        editor.vault.keep(RecoveryKey(), made: .epoch)
        return KeyedVault(vault: editor.vault, ring: first.ring)
    }

    private func search(_ state: KeyedVault, meeting others: [KeyedVault]) throws -> KeySearch {
        let reading = try reading(others)
        return try KeySearch(state.ring, cache: #require(merge(state, with: reading).cache), reading: reading)
    }

    @Test func ofTwoChangesMadeApartBothMachinesPickTheLater() throws {
        let earlier = try changed(first, to: "earlier", generation: 5)
        let later = try changed(first, to: "later", generation: 6)

        #expect(try problems(of: earlier, meeting: [later]) == [.locked(file: "0.checkem")])
        #expect(try problems(of: later, meeting: [earlier]) == [.outdated(file: "0.checkem")])
        #expect(try merge(earlier, with: reading([later]), opened: later).state.key == later.key)
    }

    @Test func equalGenerationsStillHaveOneWinner() throws {
        let pair = try ["one", "other"].map { try changed(first, to: $0, generation: 5) }
        let keys = try [(0, 1), (1, 0)].map {
            try merge(pair[$0], with: reading([pair[$1]]), opened: pair[$1]).state.key
        }
        #expect(keys[0] == keys[1])
    }

    @Test(arguments: [0, 9])
    func aFileUnderAnOldPassphraseChangesNothingWhateverItsHeader(generation: Int) throws {
        let forged = KeyedVault(vault: thief().vault, ring: KeyRing(first.key, generation: generation))
        let owner = try changed(first, to: "new", generation: 5)
        #expect(try merge(owner, with: reading([forged]), opened: forged).state.shared == owner.shared)
    }

    @Test func aMachineThatIsBehindMergesAndSendsNothing() throws {
        let merge = try merge(first, with: reading([thief(), changed(first, to: "new", generation: 5)]))
        #expect(merge.state.shared == first.shared)
        #expect(!WritePlan(merge).sendsFile)
    }

    @Test func whatALaggingMachineBelievedIsNotPassedOnUnderTheNewPassphrase() throws {
        let owner = try changed(first, to: "new", generation: 5)
        var lagging = try merge(first, with: reading([thief()])).state
        let own = RecoveryKey()
        lagging.vault.keep(own, made: .epoch)

        let adopted = try merge(lagging, with: reading([owner]), opened: owner).state
        let result = try merge(owner, with: reading([adopted])).state
        #expect(Array(result.vault.recoveryKeys.keys) == [own.id])
        #expect(result.contents.removed.count == 1)
    }

    @Test func aRetiredPassphraseIsNotAdoptedAgainFromAStranger() throws {
        let owner = try changed(first, to: "new", generation: 5)
        var fromThief = try search(owner, meeting: [changed(first, to: "first", generation: 9)])
        #expect(throws: VaultError.retiredPassphrase) { try fromThief.tryOther(SecretBytes("first".utf8)) }

        var fromOwner = try search(owner, meeting: [changed(owner, to: "first", generation: 9)])
        try fromOwner.tryOther(SecretBytes("first".utf8))
        #expect(fromOwner.found?.ring.generation == 9)
    }

    @Test func theOldPassphraseDoesNotCountOnceTheNewOneHasBeenGiven() throws {
        let owner = try changed(first, to: "new", generation: 5)
        var search = try search(first, meeting: [owner, changed(thief(), to: "first", generation: 9)])
        try search.tryOwn(SecretBytes("first".utf8))
        #expect(search.lockedFiles == ["0.checkem"])
        try search.tryOther(SecretBytes("new".utf8))
        #expect(search.found?.key == owner.key)
    }

    @Test func twoGroupsThatStartedApartAgreeOnWhichIsToJoin() throws {
        let other = KeyedVault(vault: first.vault, ring: KeyRing(try .cheap("apart")))
        let verdicts = try [
            problems(of: first, meeting: [other, first]), problems(of: other, meeting: [first, other]),
        ]
        #expect(verdicts.contains([.locked(file: "0.checkem")]))
        #expect(verdicts.contains([.outdated(file: "0.checkem")]))
    }

    @Test func anOwnFileUnderALaterPassphraseIsNeverWrittenOver() throws {
        let own = try reading([changed(first, to: "abandoned", generation: 5)], names: [first.vault.local.syncFileName])
        #expect(!WritePlan(merge(first, with: own)).sendsFile)
    }

    @Test func aHeaderThatLeavesNoRoomToCountOnIsNotFollowed() throws {
        let files = try [70, (1 << 62) - 1].map { try SealedVault(sealing: changed(first, to: "x", generation: $0)) }
        #expect(KeyRing.generation(after: 3, and: files.map(\.generation), at: .zero) == 71)
    }
}
