// swift-tools-version: 6.0
import PackageDescription

/// A file sees only the members of the modules that it imports itself. Swift 6.0 does not know this, and ignores it.
let strictImports: [SwiftSetting] = [.enableUpcomingFeature("MemberImportVisibility")]

func dependencies(_ names: [String]) -> [Target.Dependency] { names.map { .target(name: $0) } }

func module(_ name: String, imports: [String], embedding files: [String] = []) -> Target {
    .target(
        name: name, dependencies: dependencies(imports), resources: files.map(Resource.embedInCode),
        swiftSettings: strictImports)
}

func program(_ name: String, at path: String, imports: [String]) -> Target {
    .executableTarget(name: name, dependencies: dependencies(imports), path: path, swiftSettings: strictImports)
}

func helpers(_ name: String, imports: [String]) -> Target {
    .target(name: name, dependencies: dependencies(imports), path: "Tests/\(name)", swiftSettings: strictImports)
}

func tests(_ name: String, imports: [String]) -> Target {
    .testTarget(name: name, dependencies: dependencies(imports), swiftSettings: strictImports)
}

/// A Debian library that Swift imports as it is.
func library(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/C/\(name)", pkgConfig: pkgConfig)
}

/// The little C that a library or the CPU needs before Swift can call it.
func shim(_ name: String, including headers: [String] = [], linking libraries: [String] = []) -> Target {
    .target(
        name: name, dependencies: dependencies(headers), path: "Sources/C/\(name)",
        linkerSettings: libraries.map { .linkedLibrary($0) })
}

let package = Package(
    name: "checkem",
    targets: [
        // Each imports only those below it.
        program("checkem", at: "Sources/checkem", imports: ["Commands", "InteractiveShell", "Platform"]),
        module("InteractiveShell", imports: ["CEditLine", "Commands", "Platform", "Text"]),
        module(
            "Commands",
            imports: [
                "Interchange", "Lookahead", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "Text", "VaultStore",
            ], embedding: ["Hooks/hook.bash", "Hooks/hook.zsh", "Hooks/hook.fish"]),
        module(
            "PromptAgent",
            imports: ["COnDemand", "Lookahead", "OneTimeCodes", "Patterns", "Platform", "Text", "VaultStore"]),
        module(
            "Interchange",
            imports: [
                "CArgon2", "CCrypto", "CImaging", "COnDemand", "CSodium", "OneTimeCodes", "Platform", "Text",
                "VaultStore",
            ]),
        module("VaultStore", imports: ["CSodium", "OneTimeCodes", "Patterns", "Platform", "Text"]),
        module("Lookahead", imports: ["CCrypto", "CScanKernels", "OneTimeCodes", "Patterns", "Platform"]),
        module("Patterns", imports: ["Platform", "Text"]),
        module("OneTimeCodes", imports: ["CCrypto", "Platform", "Text"]),
        module("Text", imports: ["CUTF8Proc", "Platform"]),
        module("Platform", imports: ["CPlatform"]),

        tests(
            "CheckemTests",
            imports: [
                "Commands", "InteractiveShell", "Interchange", "Lookahead", "OneTimeCodes", "Patterns", "Platform",
                "PromptAgent", "Support", "Text", "VaultStore",
            ]),
        program(
            "checkem-bench", at: "Tests/Benchmark",
            imports: ["Lookahead", "OneTimeCodes", "Patterns", "Platform", "Support", "Text"]),
        program(
            "checkem-fuzz", at: "Tests/Fuzz",
            imports: [
                "CSodium", "Commands", "Interchange", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "Support",
                "Text", "VaultStore",
            ]),
        helpers("Support", imports: ["Platform", "Text"]),

        shim("CPlatform"),
        shim("CCrypto", linking: ["crypto"]),
        shim("CEditLine", linking: ["edit"]),
        shim("CImaging", linking: ["qrencode", "png", "jpeg"]),
        shim("COnDemand", including: ["CDBus"]),
        shim("CScanKernels"),
        library("CArgon2"),
        library("CUTF8Proc"),
        library("CSodium"),
        library("CDBus", pkgConfig: "dbus-1"),
    ]
)
