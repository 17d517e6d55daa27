import AccountText
import Text

/// What checkem takes from one item of a password manager. Its password never gets this far.
struct Login {
    let title: String
    let user: String
    /// Each is a URI, a KeeOtp string or a bare key, or is blank.
    let keys: [String]
    let note: String
    let groups: [String]
    let isBinned: Bool
}

extension ImportedEntries {
    /// Takes an account for each key. An item with none is passed over in silence.
    mutating func take(_ login: Login, at place: String) throws(TooManyEntries) {
        for key in login.keys.compactMap(\.trimmed.nonEmpty) {
            try take(at: place, label: login.title, isBinned: login.isBinned) {
                var draft = try AccountDraft(field: key, title: login.title, user: login.user)
                draft.note = login.note
                draft.groups = login.groups.compactMap(\.trimmed.nonEmpty)
                return draft
            }
        }
    }
}
