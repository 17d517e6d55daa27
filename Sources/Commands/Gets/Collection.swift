import Drawing
import Game
import Lookahead
import OneTimeCodes
import Patterns
import Text
import Time
import VaultStore

extension Command {
    static let collection: Command = Command(
        name: "collection", topic: .gets, summary: "Show your finds, and the slots still empty",
        details: "Each slot shows its latest find. With --json, every find is listed, oldest first.",
        examples: ["collection"]
    ) { call in
        let contents = try call.session.unlocked().contents
        let finds = contents.finds
        let catalogue = contents.catalogue
        guard !call.wantsJSON else { return finds.map(catalogue.json).forEach(call.console.print(json:)) }

        let album = AlbumRows(
            contents: contents, slots: Dictionary(grouping: finds, by: \.pattern), now: call.enteredAt,
            display: call.display)
        let filled = catalogue.all.count { album.slots[$0.name] != nil }
        let bar = call.display.bar(Double(filled) / Double(catalogue.all.count), .good)
        call.console.print(
            " " + bar + " " + Styled(catalogue.progress(of: finds), .bold) + ", \(finds.count.counting("GET"))")
        var sections = PatternType.allCases.map { type in
            (type.rawValue, catalogue.all.filter { $0.type == type }.map(album.row))
        }
        let retired = album.slots.keys.filter { catalogue[$0] == nil }.sorted()
        sections.append(("patterns you have removed", retired.compactMap { album.filledRow(named: $0, pattern: nil) }))
        call.console.print(sections: sections, columns: [.fixed, .fixed.tight, .number, .number, .prose.dropped(1)])
        if finds.isEmpty {
            call.console.tip("`checkem next` says when the first can be had; `checkem collect` takes it.")
        }
    }
}

private struct AlbumRows {
    let contents: Contents
    let slots: [String: [Find]]
    let now: Moment
    let display: Display

    func row(for pattern: Pattern) -> [Styled] {
        let wait =
            contents.catalogue.isEnabled(pattern)
            ? contents.game.odds.meanWait(for: pattern).map { "one every \(DurationText.rough($0))" } : "turned off"
        let blank = display.isUnicode ? "··· ···" : "... ..."
        return filledRow(named: pattern.name, pattern: pattern) ?? [
            Styled(display.isUnicode ? "○" : "-", .dim), Styled(pattern.name), Styled(blank, .dim), "",
            Styled(["like \(pattern.example)", wait].compactMap { $0 }.joined(separator: ", "), .dim),
        ]
    }

    func filledRow(named name: String, pattern: Pattern?) -> [Styled]? {
        guard let finds = slots[name], let latest = finds.last else { return nil }
        let style = Style.rarity(pattern?.rarity ?? .common)
        return [
            Styled(display.isUnicode ? "●" : "*", style), Styled(name, style),
            display.code(latest.code.text, as: pattern),
            Styled((display.isUnicode ? "×" : "x") + finds.count.grouped),
            Styled("\(TimeText.date(latest.code.start, now: now)), \(latest.account.harmless)"),
        ]
    }
}
