extension ImportFormat {
    static let lastPass: ImportFormat = ImportFormat(
        name: "LastPass Authenticator",
        recognises: { source in
            let accounts = source.json["accounts"]
            let isEmptyExport = accounts == [] && source.json["version"].integer != nil
            return isEmptyExport || accounts.elements.contains { $0.has("issuerName") }
        }
    ) { source, imported in
        let folders = source.json["folders"].names(by: "id")
        try imported.take(each: source.json["accounts"].elements) { entry in
            var draft = AccountDraft(
                secret: .base32(entry["secret"].words), issuer: entry["issuerName"].words,
                name: entry["userName"].words, type: nil,
                parameters: entry, keys: AccountDraft.Keys(period: "timeStep"))
            draft.groups = [folders[entry["folderData"]["folderId"].words]].compactMap { $0 }
            return draft
        }
    }
}
