import AccountText
import Failures
import JSONText
import Text

extension ImportFormat {
    static let freeOTPPlus: ImportFormat = ImportFormat(name: "FreeOTP+", recognises: { $0.has("tokens") }) {
        source, imported in
        try imported.take(each: source.json.requiredList("tokens"), label: { $0["label"].string }) { token in
            // The key is a list of Java's signed bytes.
            let numbers = token["secret"].elements.compactMap(\.integer).filter((-128...255).contains)
            guard numbers.count == token["secret"].array?.count else {
                throw Failure("the secret is not a list of bytes", remedy: "export it again")
            }

            var draft = AccountDraft(
                secret: .bytes(numbers.map(UInt8.init(truncatingIfNeeded:))),
                issuer: token["issuerExt"].words.nonEmpty ?? token["issuerInt"].words,
                name: token["label"].words, type: token["type"].scalar, parameters: token,
                keys: AccountDraft.Keys(algorithm: "algo"))

            // The app stores one less than the URI gave, so a token that was never used has -1.
            if draft.counter == "-1" { draft.counter = "0" }
            if draft.issuer == "Steam", draft.type?.lowercased() != "hotp" { draft.type = "steam" }
            return draft
        }
    }
}
