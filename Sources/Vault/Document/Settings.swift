import Game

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

    package subscript<Value>(setting: Setting<Value>) -> Value { setting.value(text(of: setting.form)) }

    /// A setting's value as text, as `settings` shows it.
    package func text(of form: SettingForm) -> String {
        let stored = values[Self.optionPrefix + form.key]?.string
        return stored.flatMap { try? form.checked($0) } ?? form.defaultText
    }
}
