// swift-tools-version: 6.0
import PackageDescription

func dependencies(_ names: [String]) -> [Target.Dependency] { names.map { .target(name: $0) } }

func module(_ name: String, imports: [String], embedding files: [String] = []) -> Target {
    .target(
        name: name, dependencies: dependencies(imports), resources: files.map(Resource.embedInCode))
}

func program(_ name: String, at path: String, imports: [String]) -> Target {
    .executableTarget(name: name, dependencies: dependencies(imports), path: path)
}

func helpers(_ name: String, imports: [String]) -> Target {
    .target(name: name, dependencies: dependencies(imports), path: "Tests/\(name)")
}

func tests(_ name: String, imports: [String]) -> Target {
    .testTarget(name: name, dependencies: dependencies(imports))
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
        // Each imports only those below it, which `make lint` checks.
        program("checkem", at: "Sources/checkem", imports: ["Commands", "Support"]),
        module(
            "Commands",
            imports: ["Accounts", "Agent", "Formats", "Game", "Session", "Shell", "Support", "Terminal", "Vault"]),
        module(
            "Shell", imports: ["Accounts", "Agent", "CEditLine", "Game", "Session", "Support", "Terminal", "Vault"]),
        module("Session", imports: ["Accounts", "Agent", "Formats", "Game", "Support", "Terminal", "Vault"]),
        module(
            "Agent", imports: ["Accounts", "COnDemand", "Game", "Support", "Vault"],
            embedding: ["bash", "zsh", "fish", "tmux"].flatMap { ["Hooks/hook.\($0)", "Hooks/keys.\($0)"] }),
        module("Terminal", imports: ["Accounts", "Formats", "Game", "Support"]),
        module("Formats", imports: ["Accounts", "CJPEG", "COnDemand", "CSodium", "Support"]),
        module("Vault", imports: ["Accounts", "CSodium", "Game", "Support"]),
        module("Game", imports: ["Accounts", "CHMAC", "CScanKernels", "Support"]),
        module("Accounts", imports: ["CHMAC", "Support"]),
        module("Support", imports: ["CPlatform", "CUTF8Proc"]),

        tests(
            "UnitTests",
            imports: [
                "Accounts", "Agent", "CScanKernels", "CWideOnBaseline", "Formats", "Game", "Support", "Terminal",
                "TestKit", "TestSupport", "Vault",
            ]),
        tests(
            "SystemTests",
            imports: [
                "Accounts", "Commands", "Formats", "Game", "Shell", "Support", "Terminal", "TestKit", "TestSupport",
                "Vault",
            ]),
        // What both share. It is a test target so that it may use `@testable`.
        tests(
            "TestKit",
            imports: ["Accounts", "CSodium", "Commands", "Formats", "Game", "Shell", "Support", "TestSupport", "Vault"]),
        helpers("TestSupport", imports: ["Support"]),

        shim("CPlatform"),
        shim("CHMAC", using: ["libmd"]),
        shim("CEditLine", using: ["COnDemand"]),
        shim("CJPEG", using: ["COnDemand"]),
        shim(
            "COnDemand",
            using: [
                "libarchive", "libargon2", "libcrypto", "libdbus", "libedit", "libexpat", "libjpeg", "libpng",
                "libqrencode", "libzbar",
            ]),
        shim("CScanKernels", using: ["CHMAC"]),
        .target(name: "CWideOnBaseline", dependencies: ["CScanKernels"], path: "Tests/CWideOnBaseline"),

        library("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev", hasModule: true),
        // SwiftPM warns of a flag in its pkg-config file, so its header names the package instead.
        .systemLibrary(name: "CUTF8Proc", path: "Sources/C/CUTF8Proc"),
        library("libarchive", pkgConfig: "libarchive", apt: "libarchive-dev"),
        library("libargon2", pkgConfig: "libargon2", apt: "libargon2-dev"),
        library("libcrypto", pkgConfig: "libcrypto", apt: "libssl-dev"),
        library("libdbus", pkgConfig: "dbus-1", apt: "libdbus-1-dev"),
        library("libedit", pkgConfig: "libedit", apt: "libedit-dev"),
        library("libexpat", pkgConfig: "expat", apt: "libexpat1-dev"),
        library("libjpeg", pkgConfig: "libjpeg", apt: "libjpeg-dev"),
        library("libmd", pkgConfig: "libmd", apt: "libmd-dev"),
        library("libpng", pkgConfig: "libpng", apt: "libpng-dev"),
        library("libqrencode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
        library("libzbar", pkgConfig: "zbar", apt: "libzbar-dev"),
    ],
    cxxLanguageStandard: .cxx17
)

// With one program, `swift run` needs no name. The Makefile asks for the other two.
if Context.environment["CHECKEM_DEVELOPER_TOOLS"] != nil {
    package.targets += [
        .target(name: "CYardstick", dependencies: ["libcrypto"], path: "Tests/CYardstick"),
        program(
            "checkem-bench", at: "Tests/Benchmark",
            imports: ["Accounts", "CYardstick", "Game", "Support", "TestSupport"]),
        program(
            "checkem-fuzz", at: "Tests/Fuzz",
            imports: [
                "Accounts", "Agent", "CSodium", "Commands", "Formats", "Game", "Shell", "Support", "Terminal",
                "TestSupport", "Vault",
            ]),
    ]
}
