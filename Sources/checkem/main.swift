import Commands
import Support

ThisProcess.harden()
let arguments: [String] = ThisProcess.takeArguments(wiping: Application.mayHoldKey)
let host: Host = Host()
ThisProcess.exit(
    Application.run(Application.words(for: ThisProcess.name, arguments: arguments, host: host), host: host))
