extension ImportFormat {
    static let raivo: ImportFormat = ImportFormat(
        name: "Raivo", recognises: { $0.json.elements.contains { $0.has("secret", "kind", "timer") } }
    ) { source, imported in
        try imported.take(each: source.json.elements) { entry in
            AccountDraft(
                secret: .base32(entry["secret"].words), issuer: entry["issuer"].words, name: entry["account"].words,
                type: entry["kind"].scalar, parameters: entry, keys: AccountDraft.Keys(period: "timer"))
        }
    }
}
