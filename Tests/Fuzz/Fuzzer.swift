import Support

// Run with `make fuzz`. FUZZ_TARGET names the target, and FUZZ_CORPUS the folder to seed.

private let chosen: FuzzTarget? = FuzzTarget.all.first { $0.name == ThisProcess.environment["FUZZ_TARGET"] }

@_cdecl("LLVMFuzzerInitialize")
public func seedCorpus() -> Int32 {
    guard let chosen, let corpus = ThisProcess.environment["FUZZ_CORPUS"] else {
        try? Descriptor.standardError.write(
            "Set FUZZ_CORPUS, and FUZZ_TARGET to one of \(FuzzTarget.all.map(\.name)).\n")
        ThisProcess.exit(.usage)
    }
    try? FileSystem().makeFolders(corpus)
    for (index, seed) in chosen.seeds.enumerated() { try? FileSystem().create("\(corpus)/seed-\(index)", with: seed) }
    return 0
}

@_cdecl("LLVMFuzzerTestOneInput")
public func tryInput(_ bytes: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    try? chosen?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
    return 0
}

#if !FUZZING
    /// Built without libFuzzer, it replays the files that it is given, which suits a debugger.
    @main
    enum Replay {
        static func main() throws {
            for path in CommandLine.arguments.dropFirst() {
                let bytes = try FileSystem().read(path, limit: .max)
                _ = tryInput(bytes, bytes.count)
            }
        }
    }
#endif
