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
        program("checkem", at: "Sources/checkem", imports: ["Commands", "Platform"]),
        module(
            "Commands",
            imports: [
                "AccountText", "CommandSyntax", "Drawing", "Encodings", "Failures", "Game", "Interchange", "JSONText",
                "LineEditing", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns", "Platform", "PromptAgent",
                "QRCodes", "Text", "Time", "VaultStore",
            ], embedding: ["Hooks/hook.bash", "Hooks/hook.zsh", "Hooks/hook.fish"]),
        module("CommandSyntax", imports: ["Failures", "Platform", "Text", "Time"]),
        module("LineEditing", imports: ["CEditLine", "Platform", "Text"]),
        module(
            "Drawing",
            imports: [
                "Encodings", "Failures", "Game", "JSONText", "OneTimeCodes", "Patterns", "Platform", "QRCodes", "Text",
                "Time",
            ]),
        module(
            "PromptAgent",
            imports: [
                "COnDemand", "Encodings", "Failures", "Game", "JSONText", "LockedMemory", "OneTimeCodes", "Patterns",
                "Platform", "Text", "Time", "VaultStore",
            ]),
        module(
            "Interchange",
            imports: [
                "AccountText", "CArgon2", "COnDemand", "CSodium", "Encodings", "Failures", "JSONText", "LockedMemory",
                "OneTimeCodes", "Platform", "QRCodes", "Text",
            ]),
        module(
            "QRCodes", imports: ["CJPEG", "COnDemand", "Encodings", "Failures", "Platform", "Text"]),
        module(
            "VaultStore",
            imports: [
                "CSodium", "Encodings", "Failures", "Game", "JSONText", "LockedMemory", "OneTimeCodes", "Patterns",
                "Platform", "Text", "Time",
            ]),
        module("Game", imports: ["Lookahead", "OneTimeCodes", "Patterns", "Time"]),
        module(
            "Lookahead",
            imports: [
                "CCrypto", "CScanKernels", "Failures", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "Time",
            ]),
        module("Patterns", imports: ["Failures", "Text"]),
        module("AccountText", imports: ["Encodings", "Failures", "LockedMemory", "OneTimeCodes", "Text"]),
        module("OneTimeCodes", imports: ["CCrypto", "Failures", "LockedMemory", "Text", "Time"]),
        module("Platform", imports: ["CPlatform", "Failures", "Libc", "LockedMemory", "Text", "Time"]),
        module("Time", imports: ["Failures", "Libc", "Text"]),
        module("JSONText", imports: ["Failures", "LockedMemory", "Text", "Time"]),
        module("Encodings", imports: ["LockedMemory", "Text"]),
        module("Failures", imports: ["Text"]),
        module("Text", imports: ["CUTF8Proc", "LockedMemory"]),
        module("LockedMemory", imports: ["Libc"]),
        module("Libc", imports: []),

        tests(
            "UnitTests",
            imports: [
                "AccountText", "CScanKernels", "CWideOnBaseline", "CommandSyntax", "Encodings", "Failures", "Game",
                "Interchange", "JSONText", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns", "Platform",
                "Support", "TestKit", "Text", "Time", "VaultStore",
            ]),
        tests(
            "SystemTests",
            imports: [
                "AccountText", "CommandSyntax", "Commands", "Encodings", "Failures", "Game", "Interchange", "JSONText",
                "Libc", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "QRCodes", "Support",
                "TestKit", "Text", "Time", "VaultStore",
            ]),
        // What both share. It is a test target so that it may use `@testable`.
        tests(
            "TestKit",
            imports: [
                "AccountText", "CSodium", "Commands", "Encodings", "Failures", "Interchange", "JSONText", "Libc",
                "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "Support", "Text", "Time", "VaultStore",
            ]),
        program(
            "checkem-bench", at: "Tests/Benchmark",
            imports: [
                "Failures", "Game", "Libc", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns", "Platform",
                "Support",
                "Text", "Time",
            ]),
        program(
            "checkem-fuzz", at: "Tests/Fuzz",
            imports: [
                "AccountText", "CSodium", "CommandSyntax", "Commands", "Encodings", "Failures", "Interchange",
                "JSONText", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "Support", "Text",
                "Time",
                "VaultStore",
            ]),
        helpers(
            "Support", imports: ["Encodings", "Failures", "JSONText", "Libc", "Platform", "Text"]),

        shim("CPlatform"),
        shim("CCrypto", linking: ["crypto"]),
        shim("CEditLine", linking: ["edit"]),
        shim("CJPEG", including: ["COnDemand"]),
        shim("COnDemand", including: ["CDBus"]),
        shim("CScanKernels", including: ["CCrypto"]),
        .target(name: "CWideOnBaseline", dependencies: ["CScanKernels"], path: "Tests/CWideOnBaseline"),
        library("CArgon2"),
        library("CUTF8Proc"),
        library("CSodium"),
        library("CDBus", pkgConfig: "dbus-1"),
    ],
    cxxLanguageStandard: .cxx17
)
