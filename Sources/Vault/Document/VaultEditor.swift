import Game

/// Makes changes to a vault, stamping each so that it can be merged.
package struct VaultEditor {
    package internal(set) var vault: Vault
    private let wallMilliseconds: Int

    package init(_ vault: Vault, at sinceEpoch: Duration) {
        self.vault = vault
        wallMilliseconds = sinceEpoch.wholeMilliseconds
    }

    /// The vault as the user sees it, recomputed on each use.
    package var contents: Contents { Contents(vault) }

    var shown: ShownAccounts { vault.shown }

    var now: Moment { Moment(unixSeconds: wallMilliseconds / 1000) }

    /// The stamp for a new edit: the wall time, which orders concurrent edits, but always later than `replaced`.
    func stamp(after replaced: Int?) -> Int { max(wallMilliseconds, Self.leastStamp(after: replaced)) }

    static func leastStamp(after replaced: Int?) -> Int { min(replaced ?? 0, .max - 1) + 1 }

    package mutating func set<Value>(_ setting: Setting<Value>, to value: Value) throws(Failure) {
        try set(setting.form, toText: setting.text(value))
    }

    package mutating func set(_ form: SettingForm, toText text: String) throws(Failure) {
        store(.string(try form.checked(text)), as: Settings.optionPrefix + form.key)
    }

    package mutating func turn(_ patterns: [Pattern], on: Bool) {
        for pattern in patterns { store(.bool(on), as: Settings.switchPrefix + pattern.name) }
    }

    @discardableResult
    package mutating func addPattern(named name: String, mask: String) throws(Failure) -> Pattern {
        let pattern = try Pattern(custom: name, mask: mask)
        guard !contents.catalogue.all.contains(where: { $0.name == name }), !Catalogue.groupNames.contains(name) else {
            throw Failure(
                "the name \(name.quotedForError) is taken", remedy: "choose another, or remove your own pattern first")
        }

        store(.string(mask), as: Settings.maskPrefix + name)
        turn([pattern], on: true)
        return pattern
    }

    package mutating func removePattern(named name: String) throws(Failure) {
        guard let pattern = contents.catalogue[name] else {
            throw Failure("you have no pattern called \(name.quotedForError)", remedy: "`checkem settings` lists them")
        }
        guard pattern.type == .custom else {
            throw Failure("\(name) is built in", remedy: "turn it off with `checkem settings off \(name)`")
        }
        store(.null, as: Settings.maskPrefix + name)
    }

    /// Adds GETs to the collection. Returns those that were not yet in it, or that have only now become wild.
    @discardableResult
    package mutating func collect(_ finds: [Find]) -> [Find] {
        var added: [String: JSON] = [:]
        let news = finds.filter { find in
            let known = (added[find.id] ?? vault.collection[find.id]).flatMap(StoredFind.init(json:))
            guard known == nil || (find.isWild && known?.isWild == false) else { return false }
            added[find.id] = StoredFind(find).json
            return true
        }
        if !added.isEmpty { vault.collection = vault.collection.merged(with: StoredFinds(added)) }
        return news
    }

    /// Adds GETs that the player has yet to see, and returns how many were not in the collection.
    package mutating func collect(unseen finds: [Find]) -> Int {
        let added = collect(finds)
        vault.local.unseenFinds.formUnion(added.map(\.id))
        return added.count
    }

    package mutating func markFindsSeen(_ finds: [Find]) {
        let ids = Set(contents.unseenFinds.map(\.id)).subtracting(finds.map(\.id))
        vault.local.unseenFinds.formIntersection(ids)
    }

    private mutating func store(_ value: JSON, as key: String) {
        vault.settings[key] = Register(value, stamp: stamp(after: vault.settings[key]?.stamp))
    }
}
