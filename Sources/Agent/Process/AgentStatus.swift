/// What an agent says about itself. None of it tells when a GET will come.
///
/// Any version's status has to be readable, so everything has a default.
package struct AgentStatus: Equatable, Sendable {
    /// When the agent's program file was last modified.
    package var build: Int = 0
    package var processID: Int = 0
    /// Whether the schedule matches the revision asked about, and is less than half spent.
    package var isFresh: Bool = false
    package var scheduleEnd: Moment?
    package var isUnlocked: Bool = false
    package var timeUntilLock: Duration?

}

extension AgentStatus: Mapped {
    package static let empty: AgentStatus = AgentStatus()

    package mutating func map(with json: inout RecordMapping) {
        json.map(&build, .integer("build"))
        json.map(&processID, .integer("pid"))
        json.map(&isFresh, .flag("fresh"))
        json.map(&scheduleEnd, .moment("until"))
        json.map(&isUnlocked, .flag("unlocked"))
        json.map(&timeUntilLock, .duration("seconds"))

    }
}
