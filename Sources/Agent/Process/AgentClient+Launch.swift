import Vault

extension AgentClient {
    private static let inheritedVariables: [String] = [
        "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "TZ", "LD_LIBRARY_PATH", "LD_PRELOAD",
    ]

    /// Makes sure that an agent of this build or a newer one runs. Returns its status, unless it is only just starting.
    package func ensureRunning(revision: String?) throws -> AgentStatus? {
        if let status = takeEarlierStatus(revision: revision), status.isFresh, status.build >= build { return status }

        do {
            let status = try self.status(revision: revision)
            guard mayStart, status.build < build else { return status }
            try stop()
        } catch {
            guard error == .notRunning, mayStart else { throw error }
        }
        try start()
        return nil
    }

    /// Stops the agent, which leaves when its socket goes, and waits until it has. Returns whether there was one.
    @discardableResult
    package func stop() throws(Problem) -> Bool {
        let folder = folder
        guard folder.isPrivate else { return false }
        let wasRunning = (try? folder.files.lock(folder.agentLock, timeout: .zero)) == nil
        if wasRunning { try? folder.files.removeIfPresent(folder.socket) }

        let deadline = Deadline(in: .seconds(1))
        while !removeStaleFiles(), folder.files.status(folder.socket) == nil {
            guard !deadline.hasPassed else { throw .notAnswering }
            SystemClock().sleep(for: .milliseconds(1))
        }
        return wasRunning
    }

    /// Makes the agent's folder, and records it for every other environment.
    package func prepareFolder() throws(Failure) {
        let folder = folder
        try folder.prepare()
        if vault.exists { try holders.record(folder) }
    }

    /// Removes what an agent left, so that no prompt goes on showing its last GET. Returns false if one is running.
    @discardableResult
    package func removeStaleFiles() -> Bool {
        guard folder.isPrivate, let lock = try? folder.files.lock(folder.agentLock, timeout: .zero) else {
            return false
        }
        withExtendedLifetime(lock) { try? removeSocketAndLiveFile() }
        return true
    }

    /// Has another process compute the schedule, so that this one need not wait. The key goes by pipe.
    package func renewInBackground(key: VaultKey) throws(SystemError) {
        try launch("renew", descriptors: [try Subprocess.input(key.json.bytes), nil, nil])
    }

    /// The other end of `renewInBackground`: reads the key, and brings the agent's schedule up to date.
    package func renew(from file: VaultFile, keySource: Descriptor, clock: any TimeSource) throws {
        let message = try keySource.readLine(limit: 1024).flatMap { JSON(message: $0) }
        guard let key = message.flatMap(VaultKey.init(json:)) else {
            throw Failure.usage("no key came on standard input", remedy: "checkem runs this command itself")
        }

        guard folder.isPrivate else { throw Problem.notRunning }

        // Taking turns, and reading the vault only then, means that the last schedule sent is of the newest revision.
        let turn = try folder.files.lock(folder.renewalLock, timeout: .seconds(120))
        defer { withExtendedLifetime(turn) {} }

        let sealed = try file.read()
        guard try !status(revision: sealed.revision).isFresh else { return }

        let contents = try sealed.open(with: key).contents
        let revision = Self.scheduleVersion(for: sealed.revision)
        let change = Request.revise(
            revision: revision, basis: Self.scheduleVersion(for: contents.gameFingerprint), Names(contents))
        guard try AgentStatus(json: send(change, timeout: .seconds(5)))?.isFresh != true else { return }

        let schedule = try Schedule(planning: contents, revision: revision, now: clock.now)
        try send(.renew(schedule, Names(contents)), timeout: .seconds(5))
    }

    /// Starts the agent. The socket is opened for it here, so that it can be spoken to without waiting for it to load.
    private func start() throws {
        try prepareFolder()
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
