import Support
import Vault

extension AgentClient {
    private static let inheritedVariables: [String] = [
        "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "TZ", "LD_LIBRARY_PATH",
    ]

    /// Makes sure that an agent of this build or a newer one runs. Returns its status, unless it is only just starting.
    package func ensureRunning(revision: String?) throws -> AgentStatus? {
        let status: AgentStatus
        do {
            status = try self.status(revision: revision)
        } catch {
            guard error == .notRunning, mayStart else { throw error }
            try start()
            return nil
        }

        let isOutdated = !status.speaksOurProtocol || status.build < build
        guard mayStart, isOutdated else { return status }

        try replace(status)
        return nil
    }

    /// Stops the agent and waits until it has gone. Returns whether there was one.
    @discardableResult
    package func stop() throws(Problem) -> Bool {
        let inode = folder.files.status(folder.socket)?.inode
        do { try send(Request(.stop)) } catch .notRunning { return false }

        let deadline = Deadline(in: .seconds(1))
        while folder.files.status(folder.socket)?.inode == inode {
            guard !deadline.hasPassed else { throw .notAnswering }
            SystemClock().sleep(for: .milliseconds(1))
        }
        return true
    }

    /// Removes what a killed agent left, so that no prompt goes on showing its last GET.
    package func removeStaleFiles() {
        guard folder.isPrivate, let lock = try? folder.files.lock(folder.agentLock, timeout: .zero) else { return }
        withExtendedLifetime(lock) { try? removeSocketAndLiveFile() }
    }

    /// Has another process compute the schedule, so that this one need not wait. The key goes by pipe.
    package func renewInBackground(key: VaultKey) throws(SystemError) {
        try launch("renew", descriptors: [try Subprocess.input(key.json.bytes), nil, nil])
    }

    /// Replaces an outdated agent.
    ///
    /// An upgrade must not lock the vault under a running script, so the key is handed on with the time it had left.
    private func replace(_ old: AgentStatus) throws {
        let hold = old.isUnlocked ? try? holders.join() : nil
        let key = hold == nil ? nil : key(given: old)

        try stop()
        try start()
        guard old.isUnlocked else { return }

        guard let key, let hold else {
            try send(Request(.noteUpgradeLock), timeout: .seconds(5))
            return
        }

        try send(.unlock(key, for: old.timeUntilLock), timeout: .seconds(5))
        // A `lock` that came meanwhile is waiting for our hold, and has to count for the new agent too.
        if hold.isRevoked { try send(Request(.lock)) } else { try holders.recordAgentFolder(folder) }
    }

    /// Starts the agent. The socket is opened for it here, so that it can be spoken to without waiting for it to load.
    private func start() throws {
        try folder.prepare()
        let deadline = Deadline(in: .seconds(1))

        while true {
            if let lock = try? folder.files.lock(folder.agentLock, timeout: .zero) {
                try removeSocketAndLiveFile()
                let listener = try UnixSocket.listen(at: folder.socket)
                return try launch("serve", descriptors: [nil, nil, nil, listener, lock])
            }

            // Another command is starting one, or the last is on its way out.
            if (try? UnixSocket.connect(to: folder.socket)) != nil { return }
            guard !deadline.hasPassed else { throw Problem.notAnswering }
            SystemClock().sleep(for: .milliseconds(2))
        }
    }

    /// Removes the agent's socket and live file, and wakes the shells. The caller holds the agent's lock.
    private func removeSocketAndLiveFile() throws(SystemError) {
        for leftover in [folder.socket, folder.liveFile] { try folder.files.removeIfPresent(leftover) }
        folder.doorbell.ring()
    }

    private func launch(_ role: String, descriptors: [Descriptor?]) throws(SystemError) {
        try Subprocess.startHelper(
            executable, arguments: ["agent", role, "--vault", vault.givenPath],
            environment: environment.filter { Self.inheritedVariables.contains($0.key) }, descriptors: descriptors)
    }
}
