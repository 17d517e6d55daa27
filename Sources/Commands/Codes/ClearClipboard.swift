import Agent
import Terminal

/// The helper that `copy` and `add --clipboard` leave behind. What to look for comes on standard input.
struct ClearClipboard: Command {
    static let about: About = About(
        ClipboardHelper.clearingCommand, topic: nil, summary: "Wait, then take a code off the clipboard")

    @Argument("HELPER") private var helperName: String
    @Argument("SECONDS", in: 1...Duration.days(1).wholeSeconds) private var seconds: Int

    func run(_ call: Call) throws {
        guard let helper = ClipboardHelper.all.first(where: { $0.name == helperName }),
            let fingerprint = try call.host.input.readLine(limit: 64)
        else { throw Advice.notForUsers }
        ThisProcess.setName("checkem-clear")

        let alarm = try Alarm(.uptime)
        alarm.set(to: call.host.clock.uptime.sinceBoot + .seconds(seconds))
        try alarm.descriptor.wait(until: nil)
        try helper.clear(ifHolding: String(utf8: fingerprint), on: call.host)
    }
}
