import Game

/// Something that `settings set` can change, with the type that the code reads it as.
package struct Setting<Value: Sendable>: Sendable {
    package let form: SettingForm
    /// Converts text to the value. It is given only text that the form has checked.
    let value: @Sendable (String) -> Value
    let text: @Sendable (Value) -> String

    private init(
        _ key: String, default standard: Value, words: [String] = [], durations: ClosedRange<Duration>? = nil,
        summary: String, value: @escaping @Sendable (String) -> Value, text: @escaping @Sendable (Value) -> String
    ) {
        form = SettingForm(key: key, defaultText: text(standard), summary: summary, words: words, durations: durations)
        self.value = value
        self.text = text
    }
}

extension SettingForm {
    /// Every setting, in the order that they are listed.
    package static let all: [SettingForm] = [
        Setting.grace.form, Setting.idleLock.form, Setting.remember.form, Setting.lockWithScreen.form,
        Setting.clipboardClear.form,
        Setting.prompt.form, Setting.notify.form, Setting.discreet.form, Setting.bell.form,
    ]
}

extension Setting<Duration> {
    package static let grace: Setting = Setting(
        "grace", default: .minutes(5), durations: .zero ... .hours(1),
        summary: "how long you can collect a GET after it ends",
        value: { (try? DurationText.parse($0)) ?? .zero }, text: DurationText.exact)
}

extension Setting<Duration?> {
    package static let idleLock: Setting = timeOut(
        "idle-lock", default: .minutes(30), atMost: DurationText.longest,
        summary: "how long an idle shell, or `unlock`, stays open")
    package static let remember: Setting = timeOut(
        "remember", default: nil, atMost: DurationText.longest, summary: "how long a typed passphrase unlocks the vault"
    )
    package static let clipboardClear: Setting = timeOut(
        "clipboard-clear", default: .seconds(30), atMost: .days(1), summary: "when a copied code leaves the clipboard")

    /// A setting that is a duration, or nil for `off`.
    private static func timeOut(_ key: String, default standard: Duration?, atMost longest: Duration, summary: String)
        -> Setting
    {
        Setting(
            key, default: standard, words: ["off"], durations: .seconds(1)...longest, summary: summary,
            value: { try? DurationText.parse($0) }, text: { $0.map(DurationText.exact) ?? "off" })
    }
}

extension Setting<AlertLevel> {
    package static let prompt: Setting = level(
        "prompt", words: ["auto", "all", "off"], summary: "which GETs the prompt and the shell show")
    package static let notify: Setting = level(
        "notify", words: ["auto", "off"], summary: "which GETs the desktop announces")

    private static func level(_ key: String, words: [String], summary: String) -> Setting {
        Setting(
            key, default: .automatic, words: words + Rarity.allCases.map(\.rawValue), summary: summary,
            value: { word in
                switch word {
                case "off": .off
                case "all": .upTo(.common)
                default: Rarity(rawValue: word).map(AlertLevel.upTo) ?? .automatic
                }
            },
            text: { level in
                switch level {
                case .automatic: "auto"
                case .off: "off"
                case .upTo(let rarity): rarity.rawValue
                }
            })
    }
}

extension Setting<Bool> {
    package static let discreet: Setting = toggle("discreet", summary: "prompts say only GET, and next is face down")
    package static let lockWithScreen: Setting = toggle(
        "lock-with-screen", default: true, summary: "lock on sleep, or when the screen locks")
    package static let bell: Setting = toggle("bell", summary: "ring for a GET, and for new codes in watch")

    private static func toggle(_ key: String, default standard: Bool = false, summary: String) -> Setting {
        Setting(
            key, default: standard, words: ["on", "off"], summary: summary, value: { $0 == "on" },
            text: { $0 ? "on" : "off" })
    }
}
