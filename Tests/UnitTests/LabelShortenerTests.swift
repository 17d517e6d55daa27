import Testing

@testable import Terminal

struct LabelShortenerTests {
    @Test func whatTheRowsShareIsDropped() {
        let labels = ["AWS:ada@example.com/prod", "AWS:ada@example.com/staging", "Fern:bo"]
        let short = LabelShortener(labels, ellipsis: "…").shortened(to: 12)
        #expect(short == [labels[0]: "AWS:ada…prod", labels[1]: "AWS…staging"])
    }

    @Test func twoLabelsAreNeverMadeToLookAlike() {
        let labels = ["Site:red blue", "Site:blue red"]
        let short = LabelShortener(labels, ellipsis: "…").shortened(to: 5)
        #expect(Set(labels.map { short[$0] ?? $0 }).count == 2)
    }
}
