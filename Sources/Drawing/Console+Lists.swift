import Basics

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

    /// Terms beside their meanings, or above them where there is no room.
    package func define(_ title: String, _ items: [(term: String, meaning: String)], termWidth: Int = 0) {
        guard let widest = items.map(\.term.width).max() else { return }

        print(lines: ["", Styled(title, .bold)])
        let isStacked = (display.columns ?? .max) - widest < 28
        let indent = isStacked ? 6 : max(widest, termWidth) + 4

        for (term, meaning) in items {
            if isStacked { print(prose: term, indent: 2) }
            for (index, line) in display.wrap(meaning, indent: indent).enumerated() {
                let lead = index == 0 && !isStacked ? "  " + term : ""
                print(Styled(lead) + .spaces(indent - lead.width) + Styled(line))
            }
        }
    }
}
