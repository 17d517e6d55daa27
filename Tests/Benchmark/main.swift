import Platform

// Run with `make bench`. docs/performance.md gives the method.
let report = Report()
try measurePrompt(report)
try measureDailyUse(report)
try measureHeavyUse(report)
try measurePicking(report)
try measureImport(report)
try measureKernels(report)
try measureScan(report)
ThisProcess.exit(report.finish())
