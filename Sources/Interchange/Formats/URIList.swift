import OneTimeCodes
import Text

extension Harvest {
    /// Reads key URIs, one to a line.
    public mutating func takeURIs(in text: String) throws {
        try text.forEachLine { line, number in
            let line = line.trimmed
            guard !line.isEmpty, !line.hasPrefix("#") else { return }
            try take(at: "line \(number)") { try AccountDraft(uri: line) }
        }
    }
}
