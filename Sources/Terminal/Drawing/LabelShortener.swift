/// Shortens the labels of a list by dropping the words that they have in common, which tell none of them apart.
struct LabelShortener {
    private let labels: Set<String>
    private let ellipsis: String
    /// How many labels have each word.
    private let counts: [Substring: Int]

    init(_ labels: [String], ellipsis: String) {
        self.labels = Set(labels)
        self.ellipsis = ellipsis
        counts = Dictionary(self.labels.flatMap { Set(Self.words(of: $0)) }.map { ($0, 1) }, uniquingKeysWith: +)
    }

    /// The shorter form of each label that has one. It is left out if another label would look the same.
    func shortened(to width: Int) -> [String: String] {
        let forms = labels.map { (label: $0, short: $0.width > width ? shortened($0, to: width) : $0) }
        let uses = Dictionary(forms.map { ($0.short, 1) }, uniquingKeysWith: +)
        return Dictionary(
            uniqueKeysWithValues: forms.filter { $0.label != $0.short && uses[$0.short] == 1 }.map { ($0, $1) })
    }

    /// The first word stays, since it names the site. Of the rest, the commonest go first, and then the last.
    private func shortened(_ label: String, to width: Int) -> String {
        let words = Self.words(of: label)
        let count = { (index: Int) in counts[words[index]] ?? 0 }
        var dropped: Set<Int> = []
        var text = label

        for index in words.indices.dropFirst().filter({ count($0) > 1 }).sorted(by: {
            (count($0), $0) > (count($1), $1)
        }).prefix(16) {
            dropped.insert(index)
            text = words.indices.map { index in
                let start = index == 0 ? label.startIndex : words[index - 1].endIndex
                guard dropped.contains(index) else {
                    return String(dropped.contains(index - 1) ? words[index] : label[start..<words[index].endIndex])
                }
                return dropped.contains(index - 1) ? "" : ellipsis
            }.joined()
            if !dropped.contains(words.count - 1), let last = words.last { text += label[last.endIndex...] }
            if text.width <= width { break }
        }
        return text
    }

    private static func words(of label: String) -> [Substring] { label.split { " :@./-_".contains($0) } }
}
