extension ImportFormat {
    static let steamGuard: ImportFormat = ImportFormat(
        name: "a Steam .maFile", role: .store,
        recognises: { steamAccounts(in: $0.json).contains { $0.has("shared_secret") } }
    ) { source, imported in
        try imported.take(each: steamAccounts(in: source.json)) { account in
            AccountDraft(
                secret: .base64(account["shared_secret"].words), issuer: "Steam", name: account["account_name"].words,
                type: "steam", parameters: .null)
        }
        imported.warn(
            "checkem takes only the key for login codes from a Steam file",
            remedy: "keep the file safe: it also has what confirms trades, and the code that removes Steam Guard")
    }

    /// The accounts in a Steam file. Steam's own app keeps several in a map, and other programs one to a file.
    private static func steamAccounts(in file: JSON) -> [JSON] {
        file["accounts"].object == nil ? [file] : file["accounts"].memberValues
    }
}
