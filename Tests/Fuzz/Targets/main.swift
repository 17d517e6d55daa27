import FuzzDriver
import Platform
import Text

// Run with `make fuzz`. FUZZ_TARGET names the target, and the first argument is its corpus folder.

enum Chosen {
    static let target: FuzzTarget? = FuzzTarget.all.first { $0.name == ThisProcess.environment["FUZZ_TARGET"] }
}

guard let target = Chosen.target, let corpus = CommandLine.arguments.dropFirst().first else {
    try Descriptor.standardError.write(
        "Set FUZZ_TARGET to one of \(FuzzTarget.all.map(\.name)), and name a corpus folder.\n")
    ThisProcess.exit(.usage)
}
if FileSystem().status(corpus) == nil {
    try FileSystem().makeFolders(corpus)
    for (index, seed) in target.seeds.enumerated() { try FileSystem().create("\(corpus)/seed-\(index)", with: seed) }
}
let status = run_fuzzer(CommandLine.argc, CommandLine.unsafeArgv) { bytes, count in
    try? Chosen.target?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
    return 0
}
ThisProcess.exit(status == 0 ? .success : .failure)
