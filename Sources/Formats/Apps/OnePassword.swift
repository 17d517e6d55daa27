extension ImportFormat {
    /// The `export.data` inside a `.1pux` archive.
    static let onePassword: ImportFormat = ImportFormat(
        name: "1Password", recognises: { $0.json["accounts"].elements.contains { $0.has("attrs", "vaults") } }
    ) { source, imported in
        let vaults = source.json["accounts"].elements.flatMap { $0["vaults"].elements }

        for (index, listed) in vaults.flatMap({ $0["items"].elements }).enumerated() {
            // The first exports had one more level.
            let item = listed.has("item") ? listed["item"] : listed
            try imported.take(onePasswordLogin(item), at: "item \(index + 1)")
        }
    }

    private static func onePasswordLogin(_ item: JSON) -> Login {
        let details = item["details"]
        let fields = details["sections"].elements.flatMap { $0["fields"].elements }
        let user = details["loginFields"].elements.first { $0["designation"] == "username" }

        return Login(
            title: item["overview"]["title"].words, user: user?["value"].words ?? "",
            keys: fields.map { $0["value"]["totp"].words }, note: details["notesPlain"].words,
            groups: item["overview"]["tags"].strings, isBinned: item["trashed"] == true || item["state"] == "deleted",
            otherFields: .array(fields.map { $0["value"] }))
    }
}
