extension ImportFormat {
    static let freeOTPPlus: ImportFormat = ImportFormat(
        name: "FreeOTP+",
        recognises: {
            $0.has("tokens", "tokenOrder") || $0.json["tokens"].elements.contains { $0["secret"].array != nil }
        }
    ) {
        source, imported in
        try imported.take(each: source.json.requiredList("tokens"), label: { $0["label"].string }) { token in
            guard let secret = token["secret"].javaBytes else {
                throw Failure("the key is not a list of bytes", remedy: "export it again")
            }
            var draft = AccountDraft(freeOTPToken: token, secret: secret)

            // The app stores one less than the URI gave, so a token that was never used has -1.
            if draft.counter == "-1" { draft.counter = "0" }
            return draft
        }
    }
}
