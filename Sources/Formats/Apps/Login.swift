/// What checkem takes from one item of a password manager. Its password never gets this far.
struct Login {
    let title: String
    let user: String
    /// The item's key fields. Each is a URI, a KeeOtp string or a bare key, or is blank.
    let keys: [String]
    let note: String
    let groups: [String]
    let isBinned: Bool
    /// The fields that the user has added, in which a key does not belong but may be.
    let otherFields: JSON
}

extension ImportedEntries {
    /// Takes an account for each key. An item with none is passed over, unless one seems to be elsewhere in it.
    mutating func take(_ login: Login, at place: String) throws(TooManyEntries) {
        let keys = login.keys.compactMap(\.trimmed.nonEmpty)
        if keys.isEmpty, !login.isBinned, login.note.mentionsKey || login.otherFields.text.mentionsKey {
            leaveOutPossibleKey(of: login.title, at: place, in: "its note or another field")
        }

        for key in keys {
            try take(at: place, label: login.title, isBinned: login.isBinned) {
                var draft = try AccountDraft(field: key, title: login.title, user: login.user)
                draft.note = login.note
                draft.groups = login.groups.compactMap(\.trimmed.nonEmpty)
                return draft
            }
        }
    }
}
