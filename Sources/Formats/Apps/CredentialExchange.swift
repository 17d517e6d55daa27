extension ImportFormat {
    static let credentialExchange: ImportFormat = ImportFormat(
        name: "FIDO Credential Exchange",
        recognises: { source in
            source.has("exporterRpId", "accounts")
                || exchangeAccounts(in: source.json).contains {
                    $0["items"].elements.contains { $0.has("credentials") }
                }
        }
    ) { source, imported in
        var count = 0
        for account in exchangeAccounts(in: source.json) {
            let collections = collectionTitles(account["collections"])

            for item in try account.requiredList("items") {
                count += 1
                for code in item.credentials(ofType: "totp") {
                    try imported.take(at: "item \(count)", label: item["title"].string) {
                        var draft = exchangeDraft(code, in: item)
                        draft.groups = collections[item["id"].words, default: []] + item["tags"].strings
                        return draft
                    }
                }
            }
        }
    }

    /// The file's list of accounts. Some files are one bare account.
    private static func exchangeAccounts(in file: JSON) -> [JSON] { file["accounts"].array ?? [file] }

    private static func exchangeDraft(_ code: JSON, in item: JSON) -> AccountDraft {
        let loginName = item.credentials(ofType: "basic-auth").first?["username"].editableText ?? ""
        var draft = AccountDraft(
            secret: .base32(code["secret"].words), issuer: code["issuer"].words.nonEmpty ?? item["title"].words,
            name: code["username"].words.nonEmpty ?? loginName, type: nil, parameters: code)

        // Bitwarden's way to say Steam.
        if draft.algorithm?.lowercased() == "steam" {
            draft.type = "steam"
            draft.algorithm = nil
        }

        draft.note = item.credentials(ofType: "note").map { $0["content"].editableText }.joined(separator: "\n")
        return draft
    }

    /// The collections that each item is in, by the item's id. One inside another is written `outer/inner`.
    private static func collectionTitles(_ collections: JSON, under parent: String = "") -> [String: [String]] {
        var titles: [String: [String]] = [:]
        for collection in collections.elements {
            let title = parent + collection["title"].words
            for link in collection["items"].elements { titles[link["item"].words, default: []].append(title) }
            titles.merge(collectionTitles(collection["subCollections"], under: title + "/"), uniquingKeysWith: +)
        }
        return titles
    }
}

extension JSON {
    fileprivate func credentials(ofType type: String) -> [JSON] {
        self["credentials"].elements.filter { $0["type"].string == type }
    }

    /// The text of an editable field. Drafts of the standard had a plain string where it now has an object.
    fileprivate var editableText: String { string ?? self["value"].words }
}
