/// Why something cannot be an account. No case carries any part of a secret.
package enum AccountError: Reportable, Equatable {
    case emptySecret
    case secretNotBase32(position: Int)
    case secretIsHex
    case secretNotHex
    case secretIsBase64
    case secretNotBase64
    case secretIsNumber
    case secretIsPlaceholder
    case textBesideSecret
    case secretTooShort
    case secretTooLong
    case unsupportedDigits(Int?)
    case unsupportedPeriod(Int?)
    case unsupportedCounter
    case offsetTooLarge
    case unsupportedAlgorithm(String)
    case unsupportedType(String)
    case labelTooLong
    case uriTooLong
    case noSecretParameter
    case conflictingParameter(String)
    case unsplitParameter(String)
    case doubtfulParameter(String)
    case unsupportedParameter(String)
    case steamOrNot
    case uriCutShort
    case wrappedURI
    case textAfterURI
    case quotedPrintable
    case webLink
    case otherApp(String)
    case pushEnrolment
    case notAKeyURI

    package var report: Failure {
        let (problem, remedy) = wording
        return Failure(problem, remedy: remedy)
    }

    private var wording: (problem: String, remedy: String) {
        switch self {
        case .emptySecret:
            ("the key is empty", "copy the whole key from the site")
        case .secretNotBase32(let position):
            (
                "character \(position) of the key is not Base32",
                "copy only the key, with no other text; it uses A-Z and 2-7, never 0, 1, 8 or 9"
            )
        case .secretIsHex:
            ("the key looks like hexadecimal, not Base32", "if the site says so, use `checkem add --hex`")
        case .secretNotHex:
            ("the key is not hexadecimal", "that is pairs of 0-9 and A-F; for a Base32 key, leave out --hex")
        case .secretIsBase64:
            (
                "the key looks like Base64 or a password, not Base32",
                "for a Steam key, use `checkem add --type steam`; if it is Base32, write it all in one case"
            )
        case .secretNotBase64:
            ("the key is marked as Base64, but is not", "copy it again")
        case .secretIsNumber:
            ("that is a number, such as a code, and not a key", "on the site, pick \"can't scan it?\" to see the key")
        case .secretIsPlaceholder:
            ("the key is only a word, such as one that stands for having none", "get the key from the site again")
        case .textBesideSecret:
            (
                "the key seems to have words or other text beside it, or to be wrapped",
                "give only the key; if all of it is key, write it in one case, with no spaces"
            )
        case .secretTooShort:
            (
                "the key is only a word, or too short to be a site's key",
                "if it is one all the same, give it to `checkem add` "
            )
        case .secretTooLong:
            ("the key is longer than the limit of 1,024 bytes", "copy only the key")
        case .unsupportedDigits(let count):
            (
                count.map { "cannot make \($0)-digit codes" } ?? "digits is not a number",
                "choose 4 to 10; most sites use 6"
            )
        case .unsupportedPeriod(let seconds):
            (
                seconds.map { "cannot use a period of \($0) s" } ?? "the period is not a number",
                "choose 1 to 86,400 seconds; most sites use 30"
            )
        case .unsupportedCounter:
            ("the counter is not a whole number from 0 to 2^63 - 2", "copy the URI again")
        case .offsetTooLarge:
            ("the offset is past the limit of a day", "if this machine's clock is that wrong, set it right instead")
        case .unsupportedAlgorithm(let name):
            ("the algorithm \(name.quotedForError) is not supported", "ask the site for SHA1, SHA256 or SHA512")
        case .unsupportedType(let name):
            (
                "the type \(name.quotedForError) is not supported",
                "checkem makes TOTP, HOTP and Steam codes; keep the other app for this one"
            )
        case .labelTooLong:
            ("the label is longer than the limit of 512 characters", "shorten it, or give --issuer and --name")
        case .uriTooLong:
            (
                "the URI is longer than the limit of 256 KiB or 100 parameters",
                "a key has at most 1,024 bytes, and a label 512 characters"
            )
        case .noSecretParameter:
            ("the URI has no secret parameter", "copy all of it; it should include ?secret=")
        case .conflictingParameter(let name):
            ("the URI gives \(name) twice, with different values", "copy it again, one URI to a line")
        case .unsplitParameter(let name):
            (
                "the parameter \(name)= has run into another part of the URI",
                "put a plain & before it, or copy the URI again"
            )
        case .doubtfulParameter(let parameter):
            (
                "a misnamed or misplaced parameter or column gives another value for \(parameter), so the codes are in doubt",
                "if that value is right, write it as &\(parameter)=VALUE in the URI; if not, delete it"
            )
        case .unsupportedParameter(let name):
            (
                "the parameter \(name.quotedForError) may change the codes, and checkem cannot follow it",
                "keep the other app for this one, or set the site up again"
            )
        case .steamOrNot:
            (
                "the issuer is Steam, but the parameters are not those of Steam's codes",
                "for Steam's codes, leave the parameters out; for ordinary ones, use another issuer"
            )
        case .uriCutShort:
            ("it is cut short, or truncated, in the middle of a parameter", "copy all of it again")
        case .wrappedURI:
            (
                "the URI seems to be wrapped or cut: the text after it may be the rest of it",
                "put each URI whole on one line, with nothing else on that line or the next"
            )
        case .textAfterURI:
            ("there are words or other text beside the URI", "give only the URI, on one line")
        case .quotedPrintable:
            (
                "this is the source of an e-mail, in quoted-printable, where each = is written =3D",
                "open the e-mail in a mail program, and copy the URI from there"
            )
        case .otherApp(let name):
            (
                "that link enrols \(name), and holds no key",
                "on the site, pick \"another authenticator app\" or \"Google Authenticator\", if it has that"
            )
        case .webLink:
            (
                "that is a web link, and holds no key",
                "on the site, go past the app download to \"set up an authenticator app\", or pick \"can't scan it?\""
            )
        case .pushEnrolment:
            (
                "that is a Microsoft push enrolment, and holds no key",
                "on the site, pick \"I want to use a different authenticator app\""
            )
        case .notAKeyURI:
            (
                "that is not an otpauth:// URI",
                "on the site, pick \"authenticator app\" or \"can't scan it?\"; `checkem add` alone asks for a bare key"
            )
        }
    }
}
