/// Bracketed paste: once asked, a terminal puts a mark before and after whatever is pasted.
public enum PasteMarks {
    public static let turnOn: String = "\u{1B}[?2004h"
    public static let turnOff: String = "\u{1B}[?2004l"
    public static let start: [UInt8] = Array("\u{1B}[200~".utf8)
    public static let end: [UInt8] = Array("\u{1B}[201~".utf8)
}
