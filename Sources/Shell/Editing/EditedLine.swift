/// The line that is being typed. Places in it are counted in Unicode scalars, as libedit counts them.
struct EditedLine: Equatable {
    let text: String
    let cursor: Int

    /// Makes a line, with the cursor at the end unless `cursor` is given.
    init(_ text: String, cursor: Int? = nil) {
        self.text = text
        self.cursor = cursor ?? text.unicodeScalars.count
    }

    var beforeCursor: String { String(text.unicodeScalars.prefix(cursor)) }

    var isAtEnd: Bool { cursor == text.unicodeScalars.count }

    /// The line with `new` in place of what lies between `start` and the cursor.
    func replacing(from start: Int, with new: String) -> EditedLine {
        let head = String(text.unicodeScalars.prefix(start)) + new
        return EditedLine(head + String(text.unicodeScalars.dropFirst(cursor)), cursor: head.unicodeScalars.count)
    }

    func inserting(_ new: String) -> EditedLine { replacing(from: cursor, with: new) }
}
