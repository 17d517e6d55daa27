extension Console {
    /// Prints groups of rows under headings, with the columns aligned across all of them.
    package func print(sections: [(title: String, rows: [[Styled]])], columns: [Table.Column], heading: [String]? = nil)
    {
        let headingRow = heading?.map { Styled($0, .dim) }
        let allRows = [headingRow].compactMap { $0 } + sections.flatMap(\.rows)
        let table = Table(columns, fitting: allRows, display: display)
        if let headingRow { print(table.line(headingRow)) }

        for (index, section) in sections.filter({ !$0.rows.isEmpty }).enumerated() {
            let isUnderHeading = index == 0 && heading != nil
            if !isUnderHeading { print() }

            print(Styled(" " + section.title.capitalizedFirst, .bold))
            print(lines: section.rows.map(table.line))
        }
    }
}

extension Display {
    package func prose(_ text: String, indent: Int = 0, _ style: Style = .plain) -> [Styled] {
        wrap(text, indent: indent).map { .spaces(indent) + Styled($0, style) }
    }

    /// Terms beside their meanings, or above them where there is no room. A blank line and the title come first.
    package func definitions(_ title: String, _ items: [(term: String, meaning: String)], termWidth: Int = 0)
        -> [Styled]
    {
        guard let widest = items.map(\.term.width).max() else { return [] }

        var lines: [Styled] = ["", Styled(title, .bold)]
        let isStacked = (columns ?? .max) - widest < 28
        let indent = isStacked ? 6 : max(widest, termWidth) + 4

        for (term, meaning) in items {
            if isStacked { lines += prose(term, indent: 2) }
            for (index, line) in wrap(meaning, indent: indent).enumerated() {
                let lead = index == 0 && !isStacked ? "  " + term : ""
                lines.append(Styled(lead) + .spaces(indent - lead.width) + Styled(line))
            }
        }
        return lines
    }
}
