import CEditLine

/// Which of libedit's functions each key runs, once .editrc has been read.
struct Keymaps {
    /// One of libedit's two keymaps. The alternate one is vi's command mode.
    enum Map: CaseIterable {
        case main, alternate

        /// The function that hands a key to the shell.
        var hook: String { self == .main ? CK_MAIN_KEY : CK_ALTERNATE_KEY }
    }

    /// What an escape sequence is bound to.
    enum Binding: Equatable {
        case function(String)
        /// Text to be typed, from `bind -s`.
        case macro
    }

    /// Ctrl-^, a key that neither emacs nor vi keys use. Any function can be run by binding it to this for a moment.
    static let spareKey: Unicode.Scalar = "\u{1E}"

    /// The functions for keys that libedit gives no job. Its vi keys would put these control characters in the line.
    private static let usualJobs: [String: String] = [
        "\u{1}": "ed-move-to-beg", "\u{2}": "ed-prev-char", "\u{5}": "ed-move-to-end", "\u{6}": "ed-next-char",
        "\u{B}": "ed-kill-line", "\u{C}": "ed-clear-screen", "\u{E}": "ed-next-history", "\u{10}": "ed-prev-history",
        "\u{12}": "em-inc-search-prev", "\u{19}": "em-yank", "\u{1B}[Z": ShellAction.completeBackwardName,
        "\u{1B}[1~": "ed-move-to-beg", "\u{1B}[7~": "ed-move-to-beg", "\u{1B}[3~": "ed-delete-next-char",
        "\u{1B}[4~": "ed-move-to-end", "\u{1B}[8~": "ed-move-to-end", "\u{1B}[3;5~": "em-delete-next-word",
        "\u{1B}[1;5C": "em-next-word", "\u{1B}[1;3C": "em-next-word", "\u{1B}Oc": "em-next-word",
        "\u{1B}[1;5D": "ed-prev-word", "\u{1B}[1;3D": "ed-prev-word", "\u{1B}Od": "ed-prev-word",
    ]

    /// The libedit functions that are disabled.
    /// The first writes the line to a file, and the others draw for themselves.
    private static let unwanted: Set<String> = ["vi-histedit", "ed-command", "vi-alias"]

    private let editor: OpaquePointer
    /// What the keys that now run a hook ran before.
    private var takenOver: [Map: [Unicode.Scalar: String]] = [:]

    /// Fills the gaps in libedit's keymaps, and hands the shell every key that has a `ShellAction`.
    init(of editor: OpaquePointer) {
        self.editor = editor

        for map in Map.allCases {
            for key in (UInt8(1)...127).map(Unicode.Scalar.init) {
                guard case .function(let old) = lookUp(String(key), in: map) else { continue }

                let function = Self.function(for: key, boundTo: old, in: map)
                if function != old || ShellAction(function: function) != nil { bind(key, to: function, in: map) }
            }
        }
    }

    /// Whether Escape and then a letter mean Alt. With vi keys, they are two keys however fast they come.
    var hasAlt: Bool { lookUp("\u{1B}", in: .main) != .function("vi-command-mode") }

    /// The function that a key which has reached a hook stands for.
    func function(of key: Unicode.Scalar, in map: Map) -> String? { takenOver[map]?[key] }

    /// What an escape sequence is bound to, or nil if it does nothing. Both keymaps share these bindings.
    func binding(ofSequence keys: String) -> Binding? {
        lookUp(keys, in: .main) ?? Self.usualJobs[keys].map(Binding.function)
    }

    /// Makes `spareKey` run the function, or the shell's action for it.
    mutating func bindSpareKey(to function: String) {
        for map in Map.allCases { bind(Self.spareKey, to: function, in: map) }
    }

    /// Makes `spareKey` run libedit's own function, even where the shell has an action for it.
    func bindSpareKey(toOriginal function: String) {
        for map in Map.allCases {
            ck_editor_bind(editor, map == .alternate, Self.spelled(String(Self.spareKey)), function)
        }
    }

    private static func function(for key: Unicode.Scalar, boundTo old: String, in map: Map) -> String {
        if key == "\t", map == .main { return ShellAction.completeName }

        let hasNoJob = old == "ed-redisplay" || (old == "ed-insert" && key.steersDisplay)
        if hasNoJob { return usualJobs[String(key)] ?? "ed-ignore" }
        return unwanted.contains(old) ? "ed-ignore" : old
    }

    private mutating func bind(_ key: Unicode.Scalar, to function: String, in map: Map) {
        let isTakenOver = ShellAction(function: function) != nil
        takenOver[map, default: [:]][key] = isTakenOver ? function : nil
        ck_editor_bind(editor, map == .alternate, Self.spelled(String(key)), isTakenOver ? map.hook : function)
    }

    private func lookUp(_ keys: String, in map: Map) -> Binding? {
        // It prints the key, an arrow and the binding; or else that the key is unbound.
        let description = String(cString: ck_editor_describe(editor, map == .alternate, Self.spelled(keys)))
        guard let binding = description.cut(at: "->")?.after.trimmed else { return nil }
        return binding.hasPrefix("\"") ? .macro : .function(binding)
    }

    /// The keys written in octal, so that no character has a meaning of its own to `bind`.
    private static func spelled(_ keys: String) -> String { keys.utf8.map { "\\" + String($0, radix: 8) }.joined() }
}
