/// The private folder where a vault's agent is found, by commands and by prompt hooks.
package struct RuntimeFolder: Sendable {
    package let path: String
    let files: FileSystem
    /// What the names of this vault's files in the folder start with.
    let stem: String

    /// The folder that this environment would choose.
    package init(vaultPath: String, environment: [String: String], files: FileSystem) {
        // After `su`, the variable still names the other user's folder.
        let base = environment["XDG_RUNTIME_DIR"].flatMap {
            $0.hasPrefix("/") && files.status($0)?.owner == ThisProcess.user ? $0 : nil
        }
        self.init(path: base.map { $0 + "/checkem" } ?? Self.fallbackPath, vaultPath: vaultPath, files: files)
    }

    init(path: String, vaultPath: String, files: FileSystem) {
        self.path = path
        self.files = files
        stem = path + "/" + String(vaultPath.stableHash, radix: 16)
    }

    private static var fallbackPath: String { "/tmp/checkem-\(ThisProcess.user)" }

    package var socket: String { stem + ".socket" }
    /// The file that the running agent keeps locked.
    var agentLock: String { stem + ".agent" }
    /// The file that is locked while a schedule is being computed.
    var renewalLock: String { stem + ".renewal" }
    /// The file that describes the live GET, and exists only while there is one.
    package var liveFile: String { stem + ".live" }
    /// The pipe that wakes shells when the live file changes.
    package var doorbell: Doorbell { Doorbell(path: stem + ".bell") }

    package var exists: Bool { files.status(path, followingLinks: false) != nil }

    /// Whether the folder exists and no other user can reach into it.
    package var isPrivate: Bool {
        guard let status = files.status(path, followingLinks: false) else { return false }
        return status.kind == .folder && status.owner == ThisProcess.user && (status.permissions & 0o077) == 0
    }

    package func prepare() throws(Failure) {
        do {
            try files.calls.makeFolder(path)
        } catch {
            guard error == .exists else { throw error.failure(to: "create \(path.sanitized)") }
        }

        guard isPrivate else {
            throw Failure(
                "\(path.sanitized) is not a private folder of yours, so the agent will not use it",
                remedy: "remove it, or point XDG_RUNTIME_DIR at a folder that you own")
        }
        doorbell.install()
    }

    func read(_ file: String) -> String? {
        guard isPrivate, let status = files.status(file, followingLinks: false), status.kind == .file,
            status.owner == ThisProcess.user
        else { return nil }
        return (try? files.read(file, limit: 256)).map { String(utf8: $0) }
    }
}
