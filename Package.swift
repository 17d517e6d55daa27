// swift-tools-version: 6.0
import PackageDescription

/// A Debian library that Swift imports as it is.
func library(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/C/\(name)", pkgConfig: pkgConfig)
}

/// The little C that a library or the CPU needs before Swift can call it.
func shim(_ name: String, linking libraries: [String] = []) -> Target {
    .target(name: name, path: "Sources/C/\(name)", linkerSettings: libraries.map { .linkedLibrary($0) })
}

let package = Package(
    name: "checkem",
    targets: [
        .executableTarget(name: "checkem", dependencies: ["InteractiveShell"]),
        .target(name: "InteractiveShell", dependencies: ["Commands", "CEditLine"]),
        .target(
            name: "Commands", dependencies: ["PromptAgent", "Interchange"],
            resources: ["bash", "zsh", "fish"].map { .embedInCode("Hooks/hook.\($0)") }),
        .target(name: "Interchange", dependencies: ["VaultStore", "CImaging", "COnDemand", "CArgon2"]),
        .target(name: "PromptAgent", dependencies: ["VaultStore", "Lookahead", "COnDemand"]),
        .target(name: "VaultStore", dependencies: ["Patterns", "OneTimeCodes", "CSodium"]),
        .target(name: "Lookahead", dependencies: ["Patterns", "OneTimeCodes", "CScanKernels"]),
        .target(name: "Patterns", dependencies: ["Text"]),
        .target(name: "OneTimeCodes", dependencies: ["Text", "CCrypto"]),
        .target(name: "Text", dependencies: ["Platform", "CUTF8Proc"]),
        .target(name: "Platform", dependencies: ["CPlatform"]),

        .target(name: "Support", dependencies: ["Text"], path: "Tests/Support"),
        .executableTarget(name: "checkem-bench", dependencies: ["Support", "Lookahead"], path: "Tests/Benchmark"),
        .executableTarget(name: "checkem-fuzz", dependencies: ["Support", "Commands"], path: "Tests/Fuzz"),
        .testTarget(name: "CheckemTests", dependencies: ["Support", "InteractiveShell"]),

        shim("CPlatform"),
        shim("CCrypto", linking: ["crypto"]),
        shim("CEditLine", linking: ["edit"]),
        shim("CImaging", linking: ["qrencode", "png", "jpeg"]),
        .target(name: "COnDemand", dependencies: ["CDBus"], path: "Sources/C/COnDemand"),
        shim("CScanKernels"),
        library("CArgon2"),
        library("CUTF8Proc"),
        library("CSodium"),
        library("CDBus", pkgConfig: "dbus-1"),
    ]
)
