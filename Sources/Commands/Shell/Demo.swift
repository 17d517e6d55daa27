import LockedMemory
import OneTimeCodes
import Patterns
import Text
import Time
import VaultStore

extension MemoryVault {
    private static let demoAccounts: [(label: String, pattern: String)] = [
        ("GitHub:ada", "quads"), ("Fastmail:ada", "quints"), ("Café Crème:zoë", "quads"),
        ("Fern Bank:ada", "near-counting"),
        ("Moss Cloud:root", "quads"), ("東京メトロ:ada", "quints"), ("Codeberg:ada", "quads"),
        ("Mastodon:@ada", "repeated-twos"),
    ]

    /// Made-up accounts with real codes. Keys are drawn until each has a GET in one of the coming periods.
    static func demo(clock: any TimeSource) throws -> MemoryVault {
        let accounts = try demoAccounts.enumerated().map { index, wanted in
            let time = clock.now + .seconds(35 + 30 * index)
            return Account(
                label: Label(parsing: wanted.label), generator: try generator(with: wanted.pattern, at: time))
        }

        let vault = MemoryVault(clock: clock)
        try vault.update { try $0.add(accounts) }
        return vault
    }

    private static func generator(with patternName: String, at time: Moment) throws -> Generator {
        let wanted = try Catalogue().patterns(named: [patternName])

        while true {
            let generator = try Generator(secret: SecretBytes(UInt64.random(in: .min ... .max).bigEndianBytes))
            if let code = try generator.code(at: time), !wanted.matching(code.text).isEmpty { return generator }
        }
    }
}
