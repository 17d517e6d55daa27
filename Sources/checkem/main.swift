import Commands
import Platform

ThisProcess.harden()
ThisProcess.exit(Application.run(Array(CommandLine.arguments.dropFirst()), host: Host()))
