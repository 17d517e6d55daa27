import Commands
import Support

ThisProcess.harden()
let arguments: [String] = ThisProcess.takeArguments(wiping: Application.mayHoldKey)
ThisProcess.exit(Application.run(arguments, host: Host()))
