import Formats
import Vault

extension ImportFormat {
    /// Every format that `add` and `import` read, in the order that they are tried.
    package static let all: [ImportFormat] = [qrImage, checkem] + otherApps

    /// A vault, a backup or a sync file: all three have the one format.
    static let checkem: ImportFormat = ImportFormat(
        name: "another checkem vault", role: .store, recognises: { SealedVault.isVault($0.bytes) }
    ) { source, imported in
        let sealed = try SealedVault(bytes: source.bytes)
        let contents = try source.decrypt { password in
            let recovered = (try? RecoveryKey(typed: password)).flatMap { try? sealed.open(with: $0) }
            return try recovered.map(Contents.init) ?? sealed.unlock(with: password).contents
        }
        for entry in contents.entries { try imported.take(at: nil) { AccountDraft(entry.account) } }
        for entry in contents.removed { try imported.take(at: nil, isBinned: true) { AccountDraft(entry.account) } }

        for _ in 0..<contents.setAsideCount {
            try imported.take(at: "an entry") {
                throw ImportError.otherKind("of a kind that this version cannot use", remedy: "upgrade checkem")
            }
        }
    }
}

extension AccountDraft {
    fileprivate init(_ account: Account) {
        let generator = account.generator
        self.init(secret: .bytes(Array(generator.secret)))
        issuer = account.label.issuer
        name = account.label.name
        type = generator.type
        algorithm = generator.algorithm.rawValue
        digits = String(generator.digits)
        period = generator.period.map { String($0.seconds) }
        counter = generator.counter.map(String.init)
        note = account.note
        groups = account.groups
        alias = account.alias
        offset = generator.offset
        otherParameters = account.otherParameters
    }
}
