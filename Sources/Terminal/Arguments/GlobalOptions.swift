/// The options that may stand before or after any command.
package struct GlobalOptions {
    @Option(.file("vault", "Use this vault"))
    package var vault: String?
    @Option(.file("passphrase-file", "Take the passphrase from the first line of a file"))
    package var passphraseFile: String?
    @Option(.flag("json", "Print one JSON object a line"))
    package var wantsJSON: Bool
    @Option(.flag("help", "Explain the command"))
    package var wantsHelp: Bool
    @Option(.flag("version", "Print the version"))
    package var wantsVersion: Bool

    package init() {}

    package var all: [AnyOption] { [_vault, _passphraseFile, _wantsJSON, _wantsHelp, _wantsVersion] }
}
