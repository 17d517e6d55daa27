import Failures
import JSONText
import OneTimeCodes
import Patterns
import Text
import Time

/// Something that `settings set` can change.
package struct Setting: Sendable {
    package let key: String
    package let standard: String
    package let summary: String
    /// The words it accepts besides durations.
    package let words: [String]
    /// The durations it accepts.
    package let durations: ClosedRange<Duration>?

    package static let grace: Setting = Setting(
        key: "grace", standard: "5m", summary: "how long after it ends a GET can be collected", words: [],
        durations: .zero ... .hours(1))
    package static let idleLock: Setting = Setting(
        key: "idle-lock", standard: "30m", summary: "when an idle shell locks; the default for unlock", words: ["off"],
        durations: .seconds(1)...DurationText.longest)
    package static let clipboardClear: Setting = Setting(
        key: "clipboard-clear", standard: "30s", summary: "when a copied code leaves the clipboard", words: ["off"],
        durations: .seconds(1) ... .days(1))
    package static let notify: Setting = Setting(
        key: "notify", standard: "auto", summary: "the commonest rarity to announce on the desktop",
        words: ["auto", "off"] + Rarity.allCases.map(\.rawValue), durations: nil)
    package static let discreet: Setting = Setting(
        key: "discreet", standard: "off", summary: "the prompt and notifications say only GET", words: ["on", "off"],
        durations: nil)
    package static let bell: Setting = Setting(
        key: "bell", standard: "off", summary: "ring for a GET, and in watch when codes change", words: ["on", "off"],
        durations: nil)

    package static let all: [Setting] = [grace, idleLock, clipboardClear, notify, discreet, bell]

    package static func named(_ key: String) throws(Failure) -> Setting {
        if let setting = all.first(where: { $0.key == key.lowercased() }) { return setting }
        let keys = all.map(\.key)
        let guess = key.nearest(in: keys).map { "did you mean `\($0)`?" }
        throw .usage(
            "no setting is called \(key.echoed)", remedy: guess ?? "choose from \(keys.joined(separator: ", "))")
    }

    /// What it accepts, in words.
    package var choices: String {
        let range = durations.map {
            $0.upperBound < DurationText.longest
                ? "a duration up to \(DurationText.exact($0.upperBound))" : "a duration"
        }
        let all = [range].compactMap { $0 } + words
        return [all.dropLast().joined(separator: ", "), all.last ?? ""].compactMap(\.nonEmpty).joined(separator: " or ")
    }

    /// The value in the form that is stored and shown.
    package func checked(_ value: String) throws(Failure) -> String {
        if words.contains(value.lowercased()) { return value.lowercased() }
        if let seconds = try? DurationText.parse(value), durations?.contains(seconds) == true {
            return DurationText.exact(seconds)
        }
        throw .usage(
            "\(key) cannot be \(value.echoed)",
            remedy: "give \(choices)\(durations == nil ? "" : ", with its unit"); the default is \(standard)")
    }
}

/// The user's choices. One that this version cannot read counts as its default.
package struct Settings: Sendable {
    static let optionPrefix: String = "option."
    static let switchPrefix: String = "enabled."
    static let maskPrefix: String = "mask."

    private let values: [String: JSON]
    package let catalogue: Catalogue

    init(_ values: [String: JSON]) {
        self.values = values
        var custom = [Pattern]()
        var switches = [String: Bool]()
        for (key, value) in values.sorted(by: { $0.key < $1.key }) {
            if let name = key.after(prefix: Self.switchPrefix) { switches[name] = value.bool }
            if let name = key.after(prefix: Self.maskPrefix), let mask = value.string,
                let pattern = try? Pattern(custom: name, mask: mask)
            {
                custom.append(pattern)
            }
        }
        catalogue = Catalogue(custom: custom, switches: switches)
    }

    package subscript(setting: Setting) -> String {
        values[Self.optionPrefix + setting.key]?.string.flatMap { try? setting.checked($0) } ?? setting.standard
    }

    /// Nil when the setting is `off`.
    package func duration(_ setting: Setting) -> Duration? { try? DurationText.parse(self[setting]) }

    package func isOn(_ setting: Setting) -> Bool { self[setting] == "on" }
}
