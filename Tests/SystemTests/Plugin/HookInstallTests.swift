import Support
import TestSupport
import Testing

@testable import TestKit

/// `hook --install`, and the start-up files that it meets.
struct HookInstallTests {
    private static let line = #"eval "$(checkem hook bash --key ctrl-o)""#
    private static let install = "checkem hook bash --key ctrl-o --install"

    private let home: Sandbox

    init() throws { home = try Sandbox() }

    @Test(arguments: ["", "alias l=ls", "alias l=ls\n", "# eval \"$(checkem hook bash)\"\n"])
    func theLineIsAddedOnceAndTheRestIsKept(original: String) throws {
        try home.write(".bashrc", original)
        #expect(try home.shell(Self.install).errors.contains(text: "Added this to ~/.bashrc"))
        #expect(try home.shell(Self.install).errors.contains(text: "has that line already"))
        #expect(home.text(".bashrc").trimmed == (original.trimmed + "\n" + Self.line).trimmed)
    }

    @Test func otherOptionsReplaceThePlainLineThroughALink() throws {
        try home.write("dotfiles/bashrc", "a=1\n\(Self.line)\nb=2\n")
        try home.shell("ln -s dotfiles/bashrc .bashrc; checkem hook bash --ssh --install")
        #expect(home.text("dotfiles/bashrc") == "a=1\neval \"$(checkem hook bash --ssh)\"\nb=2\n")
    }

    @Test func aFileThatCannotBeWrittenGetsTheLinePrinted() throws {
        let outcome = try home.shell("mkdir .bashrc; " + Self.install)
        #expect(outcome.failed(1, saying: "~/.bashrc"))
        #expect(outcome.lines == [Self.line])
    }

    @Test(.needs(.fish, .zsh), arguments: ["bash", "zsh", "fish"])
    func aProgramThatIsNotOnThePathIsStillFound(shell: String) throws {
        try home.shell(
            #"mkdir 'my build'; cp -L bin/checkem 'my build'; rm bin/checkem; PATH=/nowhere 'my build'/checkem hook $1 --install"#,
            [shell])
        let outcome = try home.shell(#"$1 -i -c 'checkem_refresh; echo loaded'"#, [shell])
        #expect(outcome.lines.last == "loaded")
        #expect(!outcome.errors.contains(text: "checkem"))
    }
}
