import Accounts
import Agent
import Commands
import Formats
import Game
import Shell
import Support
import Terminal
import TestSupport
import Vault

/// A parser to fuzz. It may throw for any input, but never trap, hang or break a precondition here.
struct FuzzTarget: Sendable {
    let name: String
    let seeds: [[UInt8]]
    let run: @Sendable ([UInt8]) throws -> Void

    static let all: [FuzzTarget] = [
        uri, protobuf, importers, records, containers, vaultFile, vaultDocument, agent, commandLine,
    ]

    private static let uri: FuzzTarget = FuzzTarget(name: "uri", seeds: Samples.uris.map { Array($0.utf8) }) { bytes in
        if let key = BinaryText.base32.bytes(String(utf8: bytes)) {
            precondition(BinaryText.base32.bytes(BinaryText.base32.text(key)) == key)
        }
        let account = try Account(uri: String(utf8: bytes))
        _ = account.generator.code(forCounter: account.generator.counter ?? 1)
        precondition((try? Account(uri: account.uri))?.generator == account.generator)
    }

    private static let protobuf: FuzzTarget = FuzzTarget(
        name: "protobuf",
        seeds: GoogleTransfer.uris(for: Samples.uris.compactMap { try? Account(uri: $0) }).compactMap {
            BinaryText.base64.bytes($0.cut(at: "data=")?.after.percentDecoded ?? "")
        }
    ) { bytes in
        var imported = ImportedEntries()
        try imported.takeURIs(in: "otpauth-migration://offline?data=" + BinaryText.base64.text(bytes))
        _ = imported.missingTransferCodes
    }

    /// No password is ever given, so encrypted files are read as far as their key derivation. Images are not our parser.
    private static let importers: FuzzTarget = FuzzTarget(
        name: "importers",
        seeds: (Samples.plainFiles.map(\.text) + Samples.encryptedShells + [Samples.steamGuard]).map { Array($0.utf8) }
    ) { bytes in
        guard bytes.first != 0x89, !bytes.starts(with: [0xFF, 0xD8]) else { return }
        var imported = ImportedEntries()
        try imported.take(Source(bytes) { _ in throw ImportError.wrongPassword }, as: ImportFormat.otherApps)
        _ = try MemoryVault(clock: SystemClock()).update { try $0.add(imported.accounts) }
    }

    private static let records: FuzzTarget = FuzzTarget(
        name: "records",
        seeds: (Samples.records.map(\.text) + ["a 6 \(Samples.key)", "\(Samples.key)\n\" TOTP_AUTH"]).map {
            Array($0.utf8)
        }
    ) { bytes in
        var imported = ImportedEntries()
        try imported.take(Source(bytes) { _ in throw ImportError.wrongPassword }, as: [.pamFile, .records])
    }

    /// What is binary, or is only seen once another program has decrypted it.
    private static let containers: FuzzTarget = FuzzTarget(
        name: "containers",
        seeds: [
            Samples.freeOTPShell, Samples.zipArchive,
            Array("pw\n\(Samples.uris[1])\ntotp: \(Samples.key)\notpauth: //totp/a?secret=AA\ncounter: 3".utf8),
            Array(
                Samples.keePass(
                    Samples.keePassEntry("a", ["TOTP Seed": "AA", "TOTP Settings": "30;S", "HmacOtp-Secret-Hex": "00"])
                ).utf8),
        ]
    ) { bytes in
        var imported = ImportedEntries()
        try PassEntry(path: "a/b", contents: bytes).add(to: &imported)
        guard bytes.first != 0x89, !bytes.starts(with: [0xFF, 0xD8]) else { return }

        // FreeOTP's key derivation is the only one that is cheap in its seed.
        let source = Source(bytes) { attempt in
            guard bytes.first == 0xAC else { throw ImportError.wrongPassword }
            try attempt(SecretBytes("sésame".utf8))
        }
        try imported.take(source, as: ImportFormat.otherApps)
    }

    static let keyJSON: String =
        #"{"memory":8,"passes":1,"salt":"\#(String(repeating: "0", count: 32))","secret":"\#(String(repeating: "0", count: 64))"}"#
    private static let agent: FuzzTarget = FuzzTarget(
        name: "agent",
        seeds: [
            #"{"ask":"status","revision":"ab","bus":"unix:"}"#, #"{"ask":"unlock","seconds":60,"key":\#(keyJSON)}"#,
            #"{"ask":"silence","tickets":["0123456789abcdef"]}"#,
            #"{"ask":"renew","names":{"accounts":["a"]},"schedule":{"revision":"ab","from":1,"until":99,"grace":5,"reminds":true,"#
                + #""patterns":[{"name":"pi","line":"x","codes":1}],"secret":""}}"#,
        ].map { Array($0.utf8) }
    ) { bytes in
        guard let request = Request(bytes: bytes) else { return }
        var state = AgentState(clock: SystemClock(), build: 1, busAddress: nil) { _ in }
        for request in [
            request, .status(revision: "ab", bus: nil), .names, .key(revision: nil, bus: nil), .catchGets,
        ] {
            _ = state.answer(request).bytes
        }
        precondition(Request(bytes: request.json.bytes) == request)
    }

    /// With `--help` in front, a line is parsed to its end but never carried out.
    private static let commandLine: FuzzTarget = FuzzTarget(
        name: "command-line",
        seeds: [
            #"next quads --account 'Café Bank' --count=3 --within 2w -- ~/a\ "b""#, "settings set grace 5m",
            "help backups restore",
            "2027-01-09T04:51:30.5+01:00", "@1799470290", "1.5h", "ab?7ba",
        ].map { Array($0.utf8) }
    ) { bytes in
        let line = String(utf8: bytes)
        _ = (try? TimeText.parse(line), try? DurationText.parse(line), try? Pattern(custom: "a", mask: line))
        for quote: Unicode.Scalar? in [nil, "'", "\""] where !line.isEmpty {
            let mark = quote.map(String.init) ?? ""
            precondition((try? ShellWords(mark + ShellWords.escaped(line, inside: quote) + mark).complete()) == [line])
        }
        var host = Host()
        let sink = try POSIXCalls().open("/dev/null", for: .reading)
        host.environment = [:]
        host.input = sink
        host.output = sink
        host.errors = sink
        let session = ShellSession(passphraseFile: nil, host: host)
        _ = session.completions(of: line)
        _ = session.isFitForHistory(line)
        _ = session.run("--help " + line)
    }
}
