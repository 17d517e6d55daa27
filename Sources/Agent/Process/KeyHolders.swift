import Vault

/// The agents and shells that keep one vault's key.
///
/// They register beside the vault, the one place that cron, a suspend hook and a desktop session are sure to agree on.
package struct KeyHolders: Sendable {
    private static let timeout: Duration = .seconds(3)

    private let vault: VaultFile
    /// The folder to use when the vault's own folder cannot be written, or must not be.
    private let fallback: RuntimeFolder

    init(of vault: VaultFile, files: FileSystem) {
        self.vault = vault
        fallback = RuntimeFolder(vaultPath: vault.path, environment: [:], files: files)
    }

    /// Puts this process where `checkem lock` will reach it, even if a link to the vault is replaced meanwhile.
    package func join() throws(Failure) -> Hold {
        try inFirstUsablePlace(to: "register where `checkem lock` looks") { stem throws(SystemError) in
            try Self.holderFile(stem).join(along: linkStems.map(Self.holderFile))
        }
    }

    /// Tells every holder to drop the key, and waits until they have. Returns whether there were any.
    package func lockAll() throws(Failure) -> Bool {
        let files = stems.map(Self.holderFile)
        let deadline = Deadline(in: Self.timeout)

        var held: [HolderFile] = []
        do throws(SystemError) {
            for file in files where try file.revoke() { held.append(file) }
            for file in held {
                while try file.isHeld(), !deadline.hasPassed { SystemClock().sleep(for: .milliseconds(5)) }
            }
        } catch {
            throw error.failure(to: "tell the open shells to lock")
        }

        guard held.allSatisfy({ (try? $0.isHeld()) == false }) else {
            throw Failure(
                "not everything is locked: a shell or agent on this vault does not answer",
                remedy: "it may be suspended, and locks as soon as it runs again; `pgrep -a checkem` finds it")
        }
        return !held.isEmpty
    }

    /// Tells every holder to drop the key. It does not wait for them, so that the agent can call it.
    func tellAllToLock() {
        for stem in stems { _ = try? Self.holderFile(stem).revoke() }
    }

    /// Records where the agent is, for commands that have another XDG_RUNTIME_DIR, or none.
    func record(_ folder: RuntimeFolder) throws(Failure) {
        guard recordedFolder?.path != folder.path else { return }
        try inFirstUsablePlace(to: "note where the agent is, so cron will not find it") { stem throws(SystemError) in
            try fallback.files.publish(folder.path, at: stem + ".agent-folder")
        }
    }

    /// Creates a marker file beside the vault, and returns whether it is new. It is for advice that is given once.
    @discardableResult
    package func makeMark(_ mark: String) -> Bool {
        let isNew = try? inFirstUsablePlace(to: "") { stem throws(SystemError) in
            try fallback.files.makeFolders(stem + ".tips")
            do throws(SystemError) { try fallback.files.create(stem + ".tips/" + mark, with: []) } catch .exists {
                return false
            }
            return true
        }
        return isNew ?? true
    }

    package func hasMark(_ mark: String) -> Bool {
        stems.contains { fallback.files.status($0 + ".tips/" + mark) != nil }
    }

    /// The folder in which the agent was last started, if that is still there.
    var recordedFolder: RuntimeFolder? {
        let paths = stems.lazy.compactMap { try? fallback.files.read($0 + ".agent-folder", at: 0, atMost: 4096) }
        return paths.map { RuntimeFolder(path: String(utf8: $0), vaultPath: vault.path, files: fallback.files) }
            .first(where: \.isPrivate)
    }

    private var stems: [String] { [vault.path] + linkStems + (fallback.isPrivate ? [fallback.stem] : []) }

    private var linkStems: [String] { vault.givenPath == vault.path || vault.isReadOnly ? [] : [vault.givenPath] }

    private static func holderFile(_ stem: String) -> HolderFile { HolderFile(path: stem + ".holders") }

    /// Runs `body` with a path prefix beside the vault, and if that fails, with one in a private folder of /tmp.
    package func inFirstUsablePlace<Value>(
        to action: String, _ body: (_ stem: String) throws(SystemError) -> Value
    ) throws(Failure) -> Value {
        do throws(SystemError) {
            guard !vault.isReadOnly else { throw .readOnly }
            return try body(vault.path)
        } catch {
            guard (try? fallback.prepare()) != nil, let value = try? body(fallback.stem) else {
                throw error.failure(to: action)
            }
            return value
        }
    }
}
