import Agent
import CEditLine
import Terminal

/// What the line editor asks of its owner while a line is being typed.
protocol LineEditorDelegate: AnyObject {
    /// Shows the line, and waits for the next key. Nil cancels the line, as Ctrl-C does.
    /// Getting the line takes time that grows with it, so that is left until it is drawn.
    func nextKey(showing line: () -> EditedLine) -> Key?
    /// Returns the line as the action leaves it, or nil to have libedit do what it usually does for the key.
    func perform(_ action: ShellAction, on line: EditedLine) -> EditedLine?
}

/// libedit, which edits the line by the user's .editrc. It draws nothing, since it knows of no colour or menu.
final class LineEditor {
    /// How the reading of a line ended.
    enum Outcome {
        case line(String)
        case cancelled
        case tooLong
        case endOfInput
    }

    /// The most characters that a line may have.
    static let lengthLimit: Int = 16_384
    /// Ctrl-_, for which libedit has no function.
    private static let undoKey: Unicode.Scalar = "\u{1F}"
    private static let mostUndos: Int = 200

    private unowned let delegate: any LineEditorDelegate
    /// libedit's history, for vi's own searches. The shell's keys use a `LineHistory`.
    private let history: OpaquePointer?
    private var editor: OpaquePointer?
    private var keymaps: Keymaps?
    /// How the line has ended, if not by libedit's doing.
    private var earlyEnd: Outcome?
    /// A paste or an undo that waits for a hook to be called, since the line can safely be changed only from one.
    private var change: ((EditedLine) -> EditedLine)?
    /// The line before each of its edits. A run of typing counts as one.
    private var earlierLines: [EditedLine] = []
    private var isTyping: Bool = false
    /// Characters that libedit has yet to take, one at a time.
    private var unread: [Unicode.Scalar] = []

    /// Starts the editor. Nil if libedit cannot start, or .editrc has turned editing off.
    init?(terminal: Terminal, delegate: any LineEditorDelegate) throws(Failure) {
        guard ck_editor_load() else {
            throw Failure("editing a line needs libedit", remedy: "install the libedit2 package")
        }
        self.delegate = delegate
        terminal.guardModes()
        history = ck_history_open(Int32(SharedHistory.capacity))

        let hooks = ck_editor_hooks(
            read: { LineEditor.owner(of: $0).read(into: $1) },
            main_key: { LineEditor.owner(of: $0).handle($1, in: .main) },
            alternate_key: { LineEditor.owner(of: $0).handle($1, in: .alternate) },
            owner: Unmanaged.passUnretained(self).toOpaque())
        editor = history.flatMap { ck_editor_open($0, hooks) }

        guard let editor, ck_editor_is_on(editor) else { return nil }
        keymaps = Keymaps(of: editor)
    }

    deinit {
        if let editor { ck_editor_close(editor) }
        if let history { ck_history_close(history) }
    }

    func readLine() -> Outcome {
        earlyEnd = nil
        earlierLines = []
        isTyping = false

        // Raw before the prompt shows, or keys typed at once would be echoed twice.
        ck_editor_set_raw(editor, 1)
        var count: Int32 = 0
        let typed = ck_editor_read(editor, &count)
        ck_editor_set_raw(editor, 0)

        guard let typed, count > 0, earlyEnd == nil else { return earlyEnd ?? .endOfInput }
        return .line(Self.text(typed, count: Int(count)).withoutFinal("\n"))
    }

    func remember(_ line: String) { ck_history_add(history, line.unicodeScalars.map { wchar_t($0.value) } + [0]) }

    func forgetHistory() { ck_history_clear(history) }

    private var length: Int {
        guard let info = ck_editor_line(editor)?.pointee, let start = info.buffer, let end = info.lastchar else {
            return 0
        }
        return end - start
    }

    private var line: EditedLine {
        get {
            // On an empty line, vi's $ leaves the cursor before the start of libedit's buffer.
            let cursor = Int(ck_editor_move(editor, max(0, -ck_editor_move(editor, 0))))
            guard let info = ck_editor_line(editor)?.pointee, let start = info.buffer, let end = info.lastchar else {
                return EditedLine("")
            }
            return EditedLine(Self.text(start, count: end - start), cursor: cursor)
        }
        set {
            let characters = newValue.text.unicodeScalars.map { wchar_t($0.value) } + [0]
            ck_editor_set_line(editor, characters, Int32(clamping: newValue.cursor))
        }
    }

    private func read(into character: UnsafeMutablePointer<wchar_t>?) -> Int32 {
        while unread.isEmpty {
            if length > Self.lengthLimit { earlyEnd = .tooLong }
            guard earlyEnd == nil, let key = delegate.nextKey(showing: { line }) else {
                earlyEnd = earlyEnd ?? .cancelled
                return -1
            }
            if key == .endOfInput { return 0 }

            change = nil
            rememberLine(before: key)
            unread = characters(for: key)
        }

        character?.pointee = wchar_t(unread.removeFirst().value)
        return 1
    }

    private func rememberLine(before key: Key) {
        let wasTyping = isTyping
        isTyping = if case .character(let scalar) = key { !scalar.steersDisplay } else { false }
        guard key != .character(Self.undoKey), !(wasTyping && isTyping) else { return }

        let present = line
        if earlierLines.last?.text == present.text { earlierLines.removeLast() }
        earlierLines = earlierLines.suffix(Self.mostUndos) + [present]
    }

    /// The characters to give libedit for a key.
    /// A sequence goes as one key, since libedit would take the tail of any that it did not expect for text.
    private func characters(for key: Key) -> [Unicode.Scalar] {
        switch key {
        case .endOfInput, .character(Keymaps.spareKey): return []
        case .character(Self.undoKey):
            let text = line.text
            while earlierLines.last?.text == text { earlierLines.removeLast() }
            guard let earlier = earlierLines.popLast() else { return [] }
            change = { _ in earlier }
            return spareKey(running: ShellAction.completeName)
        case .character(let scalar): return [scalar]
        case .paste(let text):
            change = { $0.inserting(text) }
            return spareKey(running: ShellAction.completeName)
        case .alt(let scalar):
            guard case .function(let name) = keymaps?.binding(ofSequence: "\u{1B}\(scalar)"), keymaps?.hasAlt == true,
                ShellAction(function: name) != nil
            else { return ["\u{1B}", scalar] }
            return spareKey(running: name)
        case .sequence(let text):
            switch keymaps?.binding(ofSequence: text) {
            case .function(let name): return spareKey(running: name)
            case .macro: return Array(text.unicodeScalars)
            case nil: return []
            }
        }
    }

    private func spareKey(running function: String) -> [Unicode.Scalar] {
        keymaps?.bindSpareKey(to: function)
        return [Keymaps.spareKey]
    }

    private func handle(_ character: wint_t, in map: Keymaps.Map) -> UInt8 {
        if let change = change.take() {
            line = change(line)
            return UInt8(CC_REFRESH)
        }

        guard let function = Unicode.Scalar(character).flatMap({ keymaps?.function(of: $0, in: map) }),
            let action = ShellAction(function: function)
        else { return UInt8(CC_ERROR) }

        if let result = delegate.perform(action, on: line) ?? (map == .main ? action.reachingEnd(of: line) : nil) {
            line = result
            return UInt8(CC_REFRESH)
        }

        // This status keeps a count, and a vi command that is waiting for its motion, for the next key.
        keymaps?.bindSpareKey(toOriginal: function)
        ck_editor_push(editor, [wchar_t(Keymaps.spareKey.value), 0])
        return UInt8(CC_ARGHACK)
    }

    private static func owner(of editor: OpaquePointer?) -> LineEditor {
        Unmanaged<LineEditor>.fromOpaque(ck_editor_owner(editor)).takeUnretainedValue()
    }

    private static func text(_ characters: UnsafePointer<wchar_t>, count: Int) -> String {
        String(
            decoding: UnsafeBufferPointer(start: characters, count: count).map { UInt32(truncatingIfNeeded: $0) },
            as: UTF32.self)
    }
}
