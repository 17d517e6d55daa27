/// Bracketed paste: once asked, a terminal puts a mark before and after whatever is pasted.
package enum PasteMarks {
    package static let turnOn: String = "\u{1B}[?2004h"
    package static let turnOff: String = "\u{1B}[?2004l"
    package static let start: [UInt8] = Array("\u{1B}[200~".utf8)
    package static let end: [UInt8] = Array("\u{1B}[201~".utf8)
}
