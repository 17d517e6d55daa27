import Support

let parts: [(name: String, measure: (Report) throws -> Void)] = [
    ("prompt", measurePrompt), ("commands", measureDailyUse), ("pass", measureAgainstPass), ("renewal", measureRenewal),
    ("heavy", measureHeavyUse), ("pick", measurePicking),
    ("shell", measureShell), ("key", measureKey), ("game", measurePlaying), ("import", measureImport),
    ("edit", measureEditing), ("remove", measureRemoving), ("fleet", measureFleet), ("screenshot", measureScreenshot),
    ("hashcat", measureAgainstHashcat),
    ("follow", measureFollowing), ("logins", measureLogins), ("kernels", measureKernels),
    ("scan", measureScan),
]

let wanted: [String] = Array(CommandLine.arguments.dropFirst())
guard Set(wanted).isSubset(of: parts.map(\.name)) else {
    try Descriptor.standardError.write("The parts are: \(parts.map(\.name).joined(separator: " "))\n")
    ThisProcess.exit(.usage)
}

let report: Report = Report()
for part in parts where wanted.isEmpty || wanted.contains(part.name) { try part.measure(report) }
ThisProcess.exit(report.finish())
