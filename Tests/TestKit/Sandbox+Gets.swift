import TestSupport

extension Sandbox {
    /// Leaves only these patterns on. The real program's clock runs on, so any account's code may happen to be a
    /// GET, which changes the prompt and what a login prints.
    func turnOffGets(except patterns: String...) throws {
        try checkem("settings", "off", "all", "calendar")
        for pattern in patterns { try checkem("settings", "on", pattern) }
    }
}
