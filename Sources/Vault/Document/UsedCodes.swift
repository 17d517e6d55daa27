// The mark on a recovery code is a register of its own, and is put into the note as that is read. Of two notes only one
// can win a merge, and ten changes of a note would push its earlier texts out.

extension Fields {
    private static let usedPrefix: String = "used."

    /// The name has too little of the code to give it back once the note has been purged.
    fileprivate static func isUsed(_ code: String) -> Member<Bool> { .flag(usedPrefix + String(code.stableHash >> 36)) }

    /// A note's text with the marks of the codes that have been taken.
    func marked(_ note: String) -> String {
        note.isEmpty || registers(prefix: Self.usedPrefix).isEmpty
            ? note : RecoveryCodes(in: note).marking { self[Self.isUsed($0)] == true }
    }
}

extension VaultEditor {
    /// Marks the account's first unused recovery code, and returns it. Nil if there is none.
    package mutating func takeRecoveryCode(of id: String) throws(VaultError) -> String? {
        let code = RecoveryCodes(in: try account(id).note).unused.first
        if let code { edit(id, setting: Fields.isUsed(code), to: true) }
        return code
    }

    /// Adds recovery codes to the account's note, and returns how many were new.
    @discardableResult
    package mutating func addRecoveryCodes(_ codes: [String], to id: String) throws(VaultError) -> Int {
        let before = RecoveryCodes(in: try account(id).note)
        let note = before.adding(codes)
        try setNote(of: id, to: note)
        return RecoveryCodes(in: note).unused.count - before.unused.count
    }

    /// Takes away the marks of the codes that a note, as the user has just written it, has as unused.
    mutating func clearMarks(of id: String, unusedIn note: String) {
        for code in RecoveryCodes(in: note).unused where vault.records[id]?.fields[Fields.isUsed(code)] == true {
            edit(id, setting: Fields.isUsed(code), to: false)
        }
    }
}
