extension ImportFormat {
    static let cotp: ImportFormat = ImportFormat(name: "cotp", recognises: isCotp) { source, imported in
        guard !source.has("cipher") else {
            throw ImportError.otherKind("cotp's own database", remedy: "import what `cotp export` writes")
        }
        guard source.has("elements") else {
            return try imported.take(each: source.json["items"].elements) { try AccountDraft(uri: $0.words) }
        }

        try imported.take(each: source.json.requiredList("elements")) { entry in
            AccountDraft(
                secret: .base32(entry["secret"].words), issuer: entry["issuer"].words, name: entry["label"].words,
                type: entry["type"].scalar, parameters: entry)
        }
    }

    private static func isCotp(_ source: Source) -> Bool {
        let elements = source.json["elements"]
        let hasElements = elements == [] || elements.elements.contains { $0.has("secret", "label") }

        return (source.has("version") && hasElements) || source.has("version", "nonce", "salt", "cipher")
            || source.json["items"].strings.contains { $0.trimmed.lowercased().hasPrefix("otpauth:") }
    }
}
