/// Lets a shell with nothing to count sleep until there is something to do.
final class Sleeper {
    /// What has to wake the shell.
    struct Plan {
        var time: Moment?
        var uptime: Uptime?
        /// Where another process would replace the vault.
        var folder: String?
    }

    private let wallAlarm: Alarm
    private let uptimeAlarm: Alarm
    private let watch: ChangeWatch
    private var watchedFolder: String?

    init() throws(SystemError) {
        wallAlarm = try Alarm(.wallTime)
        uptimeAlarm = try Alarm(.uptime)
        watch = try ChangeWatch()
    }

    /// Returns descriptors that become readable when the plan says.
    func alarms(for plan: Plan) throws(SystemError) -> [Descriptor] {
        wallAlarm.set(to: plan.time?.sinceEpoch)
        uptimeAlarm.set(to: plan.uptime?.sinceBoot)

        if let folder = plan.folder, folder != watchedFolder {
            try watch.add(replacementsIn: folder)
            watchedFolder = folder
            // The vault may have been replaced before the watch began.
            uptimeAlarm.set(to: .zero)
        }
        return [wallAlarm.descriptor, uptimeAlarm.descriptor, watch.descriptor]
    }

    /// Clears the pending notice of a change in the folder. Call it before looking at what has changed.
    func acknowledge() { watch.acknowledge() }
}
