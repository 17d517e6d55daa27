extension ImportFormat {
    /// The `data.json` inside a Proton Pass archive.
    static let protonPass: ImportFormat = ImportFormat(
        name: "Proton Pass", recognises: { $0.json["vaults"].memberValues.contains { $0.has("name", "items") } }
    ) { source, imported in
        var count = 0
        for vault in source.json["vaults"].memberValues {
            for item in try vault.requiredList("items") {
                count += 1
                try imported.take(protonPassLogin(item, vault: vault["name"].words), at: "item \(count)")
            }
        }
    }

    private static func protonPassLogin(_ item: JSON, vault: String) -> Login {
        let data = item["data"]
        let content = data["content"]
        let fields =
            data["extraFields"].elements + content["sections"].elements.flatMap { $0["sectionFields"].elements }
        let extraKeys = fields.filter { $0["type"] == "totp" }.map { $0["data"]["totpUri"].words }
        let user = ["itemUsername", "itemEmail", "username"].lazy.compactMap { content[$0].words.nonEmpty }.first
        let binnedState: JSON = 2

        return Login(
            title: data["metadata"]["name"].words, user: user ?? "", keys: [content["totpUri"].words] + extraKeys,
            note: data["metadata"]["note"].words, groups: [vault], isBinned: item["state"] == binnedState,
            otherFields: .array(fields))
    }
}
