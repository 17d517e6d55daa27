import Game
import Support
import Terminal
import TestSupport
import Testing

@testable import Commands

/// The parts of the manuals between `BEGIN` and `END` comments come from the tables. `make man` rewrites them.
struct ManualTests {
    /// Prose as roff, with `backticks` in bold.
    private func roff(_ text: String) -> String {
        let escaped = text.replacingOccurrences(of: "\\", with: "\\e").replacingOccurrences(of: "-", with: "\\-")
            .replacingOccurrences(
                of: "'", with: "\\(aq"
            ).replacingOccurrences(of: "~", with: "\\(ti")
        let ascii = escaped.unicodeScalars.map {
            $0.isASCII ? String($0) : "\\[u\(String(0x10000 + $0.value, radix: 16, uppercase: true).dropFirst())]"
        }
        let pieces = ascii.joined().components(separatedBy: "`")
        return pieces.enumerated().map { $0 % 2 == 1 ? "\\fB\($1)\\fR" : $1 }.joined()
    }

    /// With source lines short enough for mandoc's taste.
    private func prose(_ text: String) -> String {
        roff(text).replacingOccurrences(of: ". ", with: ".\n").components(separatedBy: "\n").flatMap { sentence in
            sentence.components(separatedBy: " ").reduce(into: [String]()) { lines, word in
                if let last = lines.last, last.count + word.count < 78 {
                    lines[lines.count - 1] += " " + word
                } else {
                    lines.append(word)
                }
            }
        }
        // A line that starts with a dot would be taken for a request.
        .map { $0.hasPrefix(".") ? "\\&" + $0 : $0 }.joined(separator: "\n")
    }

    private func definitions(_ options: [AnyOption]) -> [String] {
        options.flatMap { [".TP", roff("`\($0.usage)`"), prose($0.help + ".")] }
    }

    private func entry(for syntax: Syntax<any Command>) -> [String] {
        let command = syntax.about
        let usage = "`\(command.name)`" + syntax.usage.dropFirst(command.name.count)
        let paragraphs = command.details.split(separator: "\n").flatMap { [".IP", prose(String($0))] }
        let options = syntax.options.isEmpty ? [] : [".RS"] + definitions(syntax.options) + [".RE"]
        let examples =
            command.examples.isEmpty ? [] : [".IP", ".nf"] + command.examples.map { roff("checkem " + $0) } + [".fi"]
        return [".TP", roff(usage), roff(command.summary + ".")] + paragraphs.dropFirst() + options + examples
    }

    private func check(_ page: String, part: String, is lines: [String]) throws {
        let path = Sandbox.project + "/man/" + page
        let home = try Sandbox()
        let begin = ".\\\" BEGIN \(part)\n"
        let end = ".\\\" END \(part)\n"
        let (head, rest) = try #require(home.text(path).cut(at: begin))
        let (present, tail) = try #require(rest.cut(at: end))
        let wanted = lines.joined(separator: "\n") + "\n"
        if ThisProcess.environment["REWRITE_MANUALS"] != nil {
            try home.write(path, head + begin + wanted + end + tail)
        } else if present != wanted {
            Issue.record("the \(part) in \(page) have drifted; run `make man`")
        }
    }

    @Test func theCommandsMatchTheTable() throws {
        try check("checkem.1", part: "options", is: definitions(GlobalOptions().all))
        try check(
            "checkem.1", part: "words",
            is: HelpTopic.glossary.flatMap { [".TP", roff("`\($0.term)`"), prose($0.meaning + ".")] })
        let sections = About.Topic.allCases.flatMap { topic in
            [".SS " + topic.rawValue]
                + CommandTable.commands.listed.filter { $0.about.topic == topic }.map(\.syntax).flatMap(entry)
        }
        try check("checkem.1", part: "commands", is: sections)
    }

    @Test func thePatternsMatchTheCatalogue() throws {
        let sections = PatternType.builtIn.flatMap { type in
            [".SS " + type.rawValue.capitalizedFirst]
                + Pattern.builtIn.filter { $0.type == type }.flatMap {
                    let facts =
                        "\($0.count.grouped) in a million; \($0.rarity.rawValue); \($0.isEnabledByDefault ? "on" : "off") by default."
                    return [
                        ".TP", roff("`\($0.name)`"),
                        prose("\($0.meaning.capitalizedFirst), as in \($0.example). \(facts)"),
                    ]
                }
        }
        try check("checkem-patterns.7", part: "patterns", is: sections)
    }
}
