import LockedMemory
import OneTimeCodes
import Patterns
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
        let catalogue = Catalogue()
        let accounts = try demoAccounts.enumerated().map { index, wanted in
            let time = clock.now + .seconds(35 + 30 * index)
            while true {
                let generator = try Generator(
                    secret: SecretBytes(withUnsafeBytes(of: UInt64.random(in: 0...UInt64.max), Array.init)))
                if let code = try generator.code(at: time), let tail = Tail(code.text),
                    catalogue[wanted.pattern]?.matches(tail) != false
                {
                    return Account(label: Label(parsing: wanted.label), generator: generator)
                }
            }
        }
        let vault = MemoryVault(clock: clock)
        _ = try vault.update { try $0.add(accounts) }
        return vault
    }
}
