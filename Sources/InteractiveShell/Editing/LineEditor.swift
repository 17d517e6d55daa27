import Basics
import CEditLine
import Platform
import Screens

/// What the line editor asks of its owner while a line is being typed.
protocol LineEditorDelegate: AnyObject {
    var prompt: String { get }
    /// Waits for the next key, or gives nil for Ctrl-C. It may call `printAbove` meanwhile.
    func nextKey(for editor: LineEditor) -> Key?
    /// Tab was pressed. Returns false if there was nothing to offer.
    func complete(in editor: LineEditor) -> Bool
}

/// libedit, with a history that stays in memory.
final class LineEditor {
    /// How the reading of a line ended.
    package enum Outcome {
        case line(String)
        case cancelled
        case endOfInput
    }

    private unowned let delegate: any LineEditorDelegate
    private let terminal: Terminal
    private let canRedraw: Bool
    private let history: OpaquePointer?
    private var editor: OpaquePointer?
    private let promptText: UnsafeMutableBufferPointer<CChar> = .allocate(capacity: 64)
    private var shownPromptWidth: Int = 0
    private var wasCancelled: Bool = false
    /// Waits for libedit to call back, since text can be inserted only from one of its commands.
    private var pasted: String = ""
    /// The rest of an escape sequence, which libedit takes one character at a time.
    private var unread: String.UnicodeScalarView = String.UnicodeScalarView()

    package init?(terminal: Terminal, canRedraw: Bool, delegate: any LineEditorDelegate) {
        self.terminal = terminal
        self.canRedraw = canRedraw
        self.delegate = delegate
        terminal.guardModes()
        history = ck_history_open(1000)

        let hooks = ck_editor_hooks(
            prompt: { LineEditor.owner(of: $0).currentPrompt() },
            read: { LineEditor.owner(of: $0).read(into: $1) },
            complete: { editor, _ in
                let owner = LineEditor.owner(of: editor)
                return UInt8(owner.delegate.complete(in: owner) ? CC_REFRESH : CC_REFRESH_BEEP)
            },
            paste: { editor, _ in
                LineEditor.owner(of: editor).insertPaste()
                return UInt8(CC_REFRESH)
            }, owner: Unmanaged.passUnretained(self).toOpaque())
        guard history != nil, let editor = ck_editor_open(history, hooks) else { return nil }
        self.editor = editor
    }

    deinit {
        if let editor { el_end(editor) }
        if let history { history_end(history) }
        promptText.deallocate()
    }

    package func readLine() -> Outcome {
        wasCancelled = false
        el_resize(editor)

        // Raw before the prompt shows, or keys typed at once would be echoed twice.
        ck_editor_set_raw(editor, 1)

        var count: Int32 = 0
        let typed = terminal.withPasteMarks { el_wgets(editor, &count) }
        ck_editor_set_raw(editor, 0)

        guard let line = typed, count > 0, !wasCancelled else {
            try? terminal.descriptor.write(wasCancelled ? "^C\n" : "\n")
            return wasCancelled ? .cancelled : .endOfInput
        }
        return .line(Self.text(line, count: Int(count)).trimmingLineEnd)
    }

    package func remember(_ line: String) { ck_history_add(history, line) }

    package var textBeforeCursor: String {
        guard let line = el_wline(editor)?.pointee, let start = line.buffer, let cursor = line.cursor else { return "" }
        return Self.text(start, count: cursor - start)
    }

    /// Replaces the `count` characters before the cursor.
    package func replace(last count: Int, with text: String) {
        el_deletestr(editor, Int32(clamping: count))
        el_winsertstr(editor, text.unicodeScalars.map { wchar_t($0.value) } + [0])
    }

    /// Shows lines above the one being typed, which comes back with its cursor where it was.
    package func printAbove(_ lines: [String]) {
        let rows = (String(repeating: " ", count: shownPromptWidth) + textBeforeCursor).components(separatedBy: "\n")
        let rowsUp = rows.map { $0.width / terminal.size.columns + 1 }.reduce(0, +) - 1
        let moveUp = rowsUp > 0 ? "\u{1B}[\(rowsUp)A" : ""
        let clear = canRedraw ? "\r\(moveUp)\u{1B}[J" : "\r\n"

        try? terminal.descriptor.write(clear + lines.map { $0 + "\r\n" }.joined())
        ck_editor_redraw(editor)
    }

    package func resize() {
        el_resize(editor)
        printAbove([])
    }

    /// After Ctrl-Z and `fg`, the cursor is on a fresh line.
    package func resume() {
        el_resize(editor)
        if canRedraw { try? terminal.descriptor.write("\r\u{1B}[J") }
        ck_editor_redraw(editor)
    }

    private func read(into character: UnsafeMutablePointer<wchar_t>?) -> Int32 {
        switch wasCancelled ? nil : unread.isEmpty ? delegate.nextKey(for: self) : .character(unread.removeFirst()) {
        case .sequence(let text):
            unread = text.unicodeScalars
            return read(into: character)
        case .character(let scalar):
            character?.pointee = wchar_t(scalar.value)
            return 1
        case .paste(let text):
            pasted = text
            character?.pointee = wchar_t(CK_PASTE_KEY)
            return 1
        case nil:
            wasCancelled = true
            return -1
        case .endOfInput:
            return 0
        }
    }

    private func insertPaste() {
        if !pasted.isEmpty { replace(last: 0, with: pasted) }
        pasted = ""
    }

    private func currentPrompt() -> UnsafeMutablePointer<CChar>? {
        let prompt = delegate.prompt
        shownPromptWidth = prompt.width
        _ = promptText.initialize(from: prompt.utf8.prefix(promptText.count - 1).map(CChar.init(bitPattern:)) + [0])
        return promptText.baseAddress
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

extension String {
    fileprivate var trimmingLineEnd: String { last?.isNewline == true ? String(dropLast()) : self }
}
