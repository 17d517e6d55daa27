import Agent
import Terminal

/// What the shell needs from the table of commands, which it does not otherwise know.
package protocol ShellCommands {
    func run(_ words: [String], enteredAt: Moment) throws
    /// Whether the words start as a command does, whatever is wrong with the rest.
    func namesCommand(_ words: [String]) -> Bool
    /// Whether the word is part of any command's name.
    func isCommandWord(_ word: String) -> Bool
    /// The first word of each command that users are told of.
    var firstWords: [String] { get }
    /// Whether the word is one from another program that stands for a command, as `ls` does.
    func isSynonym(_ word: String) -> Bool
    /// The command's arguments, or nil unless the words parse.
    func arguments(in words: [String]) -> [String]?
    func completion(after finished: [String], prefix: String, names: () -> Names) -> Completion

    /// Catches the live GETs through the agent, and says so. Returns false if there were none.
    func collectWhileLocked() -> Bool
}
