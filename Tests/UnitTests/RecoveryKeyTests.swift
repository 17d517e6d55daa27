import Support
import TestSupport
import Testing

@testable import Vault

struct RecoveryKeyTests {
    private let key = RecoveryKey()
    private var text: String { String(utf8: key.text) }

    private func typed(_ text: String) throws(RecoveryKey.Typo) -> RecoveryKey {
        try RecoveryKey(typed: SecretBytes(text.utf8))
    }

    @Test func itIsEightGroupsOfFourAndNeverTheSame() {
        #expect(text.components(separatedBy: "-").map(\.count) == Array(repeating: 4, count: 8))
        #expect(RecoveryKey().id != key.id)
    }

    @Test func caseSeparatorsAndLookalikeDigitsDoNotMatter() throws {
        let variants = [
            text.lowercased(), text.replacingOccurrences(of: "-", with: " "),
            text.replacingOccurrences(of: "-", with: ""),
            "\u{FEFF}" + text.replacingOccurrences(of: "-", with: "\r\n"),
            text.replacingOccurrences(of: "-", with: "–"),
            text.replacingOccurrences(of: "O", with: "0").replacingOccurrences(of: "I", with: "1")
                .replacingOccurrences(of: "B", with: "8"),
        ]
        for variant in variants { #expect(try typed(variant).id == key.id) }
    }

    @Test func everySingleSlipAndSwapIsCaught() {
        let symbols = Array(text.replacingOccurrences(of: "-", with: ""))

        for place in symbols.indices {
            for other in "AMZ27" where other != symbols[place] {
                var slipped = symbols
                slipped[place] = other
                #expect(throws: RecoveryKey.Typo.check) { try typed(String(slipped)) }
            }

            guard place > 0, symbols[place] != symbols[place - 1] else { continue }
            var swapped = symbols
            swapped.swapAt(place, place - 1)
            #expect(throws: RecoveryKey.Typo.check) { try typed(String(swapped)) }
        }
    }

    @Test func aMissingOrImpossibleCharacterIsNamed() {
        #expect(throws: RecoveryKey.Typo.length(31)) { try typed(String(text.dropLast())) }
        #expect(throws: RecoveryKey.Typo.character(position: 5)) { try typed(text.prefix(5) + "9" + text.dropFirst(6)) }
    }
}
