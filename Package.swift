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

/// A library of the system's. SwiftPM names its `apt` package if it is missing. One that only a shim uses has no module.
func library(_ name: String, pkgConfig: String, apt: String, hasModule: Bool = false) -> Target {
    .systemLibrary(
        name: name, path: "Sources/C/\(hasModule ? name : "NoModule")", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

/// The little C that a library or the CPU needs before Swift can call it.
func shim(_ name: String, using libraries: [String] = []) -> Target {
    .target(name: name, dependencies: dependencies(libraries), path: "Sources/C/\(name)")
}

let package = Package(
    name: "checkem",
    targets: [
        // Each imports only those below it.
        program("checkem", at: "Sources/checkem", imports: ["Commands", "Platform"]),
        module(
            "Commands",
            imports: [
                "AccountMatching", "AccountText", "Basics", "CodeDelivery", "CommandSyntax", "Desktop", "Drawing",
                "Game", "Importing", "InteractiveShell", "Interchange", "JSONText", "LockedMemory", "OneTimeCodes",
                "Patterns", "Platform", "PromptAgent", "QRCodes", "Screens", "VaultAccess", "VaultStore",
            ]),
        module(
            "InteractiveShell",
            imports: [
                "AccountMatching", "Basics", "CEditLine", "CodeDelivery", "CommandSyntax", "Desktop", "Drawing", "Game",
                "Importing", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "Screens",
                "VaultAccess", "VaultStore",
            ]),
        module(
            "Screens",
            imports: [
                "AccountMatching", "Basics", "CodeDelivery", "Desktop", "Drawing", "Game", "Importing", "OneTimeCodes",
                "Platform", "QRCodes", "VaultAccess", "VaultStore",
            ]),
        module(
            "CodeDelivery",
            imports: [
                "Basics", "Desktop", "Drawing", "Game", "OneTimeCodes", "Patterns", "Platform", "PromptAgent",
                "VaultAccess", "VaultStore",
            ]),
        module(
            "Importing",
            imports: [
                "AccountMatching", "AccountText", "Basics", "Desktop", "Drawing", "Interchange", "LockedMemory",
                "OneTimeCodes",
                "Platform", "QRCodes", "VaultAccess", "VaultStore",
            ]),
        module(
            "VaultAccess",
            imports: [
                "Basics", "Desktop", "Drawing", "Game", "LockedMemory", "OneTimeCodes", "Platform", "PromptAgent",
                "VaultStore",
            ]),
        module("AccountMatching", imports: ["Basics", "OneTimeCodes"]),
        module("CommandSyntax", imports: ["Basics"]),
        module("Drawing", imports: ["Basics", "Game", "JSONText", "OneTimeCodes", "Patterns", "Platform", "QRCodes"]),
        module(
            "PromptAgent",
            imports: [
                "Basics", "Desktop", "Game", "JSONText", "LockedMemory", "OneTimeCodes", "Patterns", "Platform",
                "VaultStore",
            ], embedding: ["bash", "zsh", "fish", "tmux"].flatMap { ["Hooks/hook.\($0)", "Hooks/keys.\($0)"] }),
        module("Desktop", imports: ["Basics", "COnDemand", "LockedMemory", "Platform"]),
        module(
            "Interchange",
            imports: [
                "AccountText", "Basics", "CArgon2", "COnDemand", "CSodium", "JSONText", "LockedMemory", "OneTimeCodes",
                "Platform", "QRCodes",
            ]),
        module("QRCodes", imports: ["Basics", "CJPEG", "COnDemand", "Platform"]),
        module(
            "VaultStore",
            imports: ["Basics", "CSodium", "Game", "JSONText", "LockedMemory", "OneTimeCodes", "Patterns", "Platform"]),
        module("Game", imports: ["Basics", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns"]),
        module(
            "Lookahead",
            imports: ["Basics", "CCrypto", "CScanKernels", "LockedMemory", "OneTimeCodes", "Patterns", "Platform"]),
        module("Patterns", imports: ["Basics"]),
        module("AccountText", imports: ["Basics", "LockedMemory", "OneTimeCodes"]),
        module("OneTimeCodes", imports: ["Basics", "CCrypto", "LockedMemory"]),
        module("Platform", imports: ["Basics", "CPlatform", "Libc", "LockedMemory"]),
        module("JSONText", imports: ["Basics", "Libc", "LockedMemory"]),
        module("Basics", imports: ["CUTF8Proc", "Libc", "LockedMemory"]),
        module("LockedMemory", imports: ["Libc"]),
        module("Libc", imports: []),

        tests(
            "UnitTests",
            imports: [
                "AccountMatching", "AccountText", "Basics", "CScanKernels", "CWideOnBaseline", "CommandSyntax",
                "Desktop", "Game", "Interchange", "JSONText", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns",
                "Platform",
                "PromptAgent", "Support", "TestKit", "VaultStore",
            ]),
        tests(
            "SystemTests",
            imports: [
                "AccountText", "Basics", "CommandSyntax", "Commands", "Game", "InteractiveShell", "Interchange",
                "JSONText", "Libc", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "QRCodes", "Support",
                "TestKit", "VaultStore",
            ]),
        // What both share. It is a test target so that it may use `@testable`.
        tests(
            "TestKit",
            imports: [
                "AccountText", "Basics", "CSodium", "Commands", "InteractiveShell", "Interchange", "JSONText", "Libc",
                "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "Support", "VaultStore",
            ]),
        helpers("Support", imports: ["Basics", "JSONText", "Libc", "Platform"]),

        shim("CPlatform"),
        shim("CCrypto", using: ["libcrypto"]),
        shim("CEditLine", using: ["libedit"]),
        shim("CJPEG", using: ["COnDemand"]),
        shim(
            "COnDemand",
            using: ["libarchive", "libcrypto", "libdbus", "libexpat", "libjpeg", "libpng", "libqrencode", "libzbar"]),
        shim("CScanKernels", using: ["CCrypto"]),
        .target(name: "CWideOnBaseline", dependencies: ["CScanKernels"], path: "Tests/CWideOnBaseline"),

        library("CArgon2", pkgConfig: "libargon2", apt: "libargon2-dev", hasModule: true),
        library("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev", hasModule: true),
        // SwiftPM warns of a flag in its pkg-config file, so its header names the package instead.
        .systemLibrary(name: "CUTF8Proc", path: "Sources/C/CUTF8Proc"),
        library("libarchive", pkgConfig: "libarchive", apt: "libarchive-dev"),
        library("libcrypto", pkgConfig: "libcrypto", apt: "libssl-dev"),
        library("libdbus", pkgConfig: "dbus-1", apt: "libdbus-1-dev"),
        library("libedit", pkgConfig: "libedit", apt: "libedit-dev"),
        library("libexpat", pkgConfig: "expat", apt: "libexpat1-dev"),
        library("libjpeg", pkgConfig: "libjpeg", apt: "libjpeg-dev"),
        library("libpng", pkgConfig: "libpng", apt: "libpng-dev"),
        library("libqrencode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        library("libzbar", pkgConfig: "zbar", apt: "libzbar-dev"),
    ],
    cxxLanguageStandard: .cxx17
)

// With one program, `swift run` needs no name. The Makefile asks for the other two.
if Context.environment["CHECKEM_DEVELOPER_TOOLS"] != nil {
    package.targets += [
        program(
            "checkem-bench", at: "Tests/Benchmark",
            imports: [
                "Basics", "Game", "Libc", "LockedMemory", "Lookahead", "OneTimeCodes", "Patterns", "Platform",
                "Support",
            ]),
        program(
            "checkem-fuzz", at: "Tests/Fuzz",
            imports: [
                "AccountText", "Basics", "CSodium", "CommandSyntax", "Commands", "InteractiveShell", "Interchange",
                "JSONText", "LockedMemory", "OneTimeCodes", "Patterns", "Platform", "PromptAgent", "Support",
                "VaultStore",
            ]),
    ]
}
