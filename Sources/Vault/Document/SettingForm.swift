/// A setting as the user types it and sees it, whatever its type.
package struct SettingForm: Sendable {
    package let key: String
    package let defaultText: String
    package let summary: String
    /// The words that the setting accepts besides durations.
    package let words: [String]
    let durations: ClosedRange<Duration>?

    package static func named(_ key: String) throws(Failure) -> SettingForm {
        if let form = all.first(where: { $0.key == key.lowercased() }) { return form }

        let keys = all.map(\.key)
        let guess = key.nearest(in: keys).map { "did you mean `\($0)`?" }
        throw .usage(
            "no setting is called \(key.quotedForError)", remedy: guess ?? "choose from \(keys.joined(separator: ", "))"
        )
    }

    /// What the setting accepts, in words.
    package var choices: String {
        var choices = words
        if let longest = durations?.upperBound {
            let bound = longest < DurationText.longest ? " up to \(DurationText.exact(longest))" : ""
            choices.insert("a duration" + bound, at: 0)
        }

        let last = choices.popLast() ?? ""
        return choices.isEmpty ? last : choices.joined(separator: ", ") + " or " + last
    }

    /// Checks a typed value, and returns it in the form that is stored and shown.
    package func checked(_ text: String) throws(Failure) -> String {
        if words.contains(text.lowercased()) { return text.lowercased() }
        if let duration = try? DurationText.parse(text), durations?.contains(duration) == true {
            return DurationText.exact(duration)
        }

        let unit = durations == nil ? "" : ", with its unit"
        throw .usage(
            "\(key) cannot be \(text.quotedForError)", remedy: "give \(choices)\(unit); the default is \(defaultText)")
    }
}
