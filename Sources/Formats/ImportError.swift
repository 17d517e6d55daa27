/// Why a whole file cannot be read. No case carries any of its contents.
package enum ImportError: Reportable, Equatable {
    case empty
    case unrecognised
    case notUnicode
    /// A kind of file that people try, and what to do with it.
    case otherKind(String, remedy: String)
    case damaged(String)
    /// The file gave no entry, although there seem to be keys in it.
    case keysNotRead
    /// A list of URIs under a line that speaks of digits, periods or the like.
    case unknownColumns(line: Int)
    case wrongPassword
    /// A failure to decrypt, in a format that cannot tell a wrong password from damage.
    case wrongPasswordOrDamaged
    case missingLibrary(String, package: String)
    case tooCostly
    case outOfMemory(bytes: Int)
    case fileTooLarge
    /// What an archive or an encrypted message unpacks to is over the size limit.
    case tooLargeInside
    case tooManyFiles(limit: Int)
    case tooManyLines

    static let altered: ImportError = .damaged("the password is right, but the content has been altered")

    static let cutShort: ImportError = .damaged("it is cut short")

    package var report: Failure {
        switch self {
        case .empty: Failure("it is empty", remedy: "export or copy it again")
        case .unrecognised:
            Failure(
                "it is in no format that checkem knows",
                remedy:
                    "`checkem help import` lists the apps; most can also export otpauth:// URIs, and a table needs a header such as `name,username,totp`"
            )
        case .notUnicode: .notUnicode("it")
        case .keysNotRead:
            Failure(
                "no account could be read from it, although it seems to hold keys",
                remedy: "export otpauth:// URIs instead, or give each key to `checkem add`")
        case .otherKind(let kind, let remedy): Failure("it is \(kind)", remedy: remedy)
        case .damaged(let detail): Failure("the file is damaged: \(detail)", remedy: "export it again")
        case .unknownColumns(let line):
            Failure(
                "line \(line) names a parameter of the codes, and it is not clear how that goes with the URIs",
                remedy: "call the column of URIs `totp`, or delete that line if the URIs say it all")
        case .wrongPassword:
            Failure(
                "wrong password", remedy: "it is the one you chose in the other app, not your vault's",
                status: .passphrase)
        case .wrongPasswordOrDamaged:
            Failure(
                "wrong password, or a damaged file; this format cannot tell which",
                remedy: "check the password, then export it again", status: .passphrase)
        case .missingLibrary(let name, let package):
            Failure("its encryption needs \(name)", remedy: "install the \(package) package")
        case .tooCostly:
            Failure(
                "its key derivation asks for more than the limit of 2 GiB or a minute or so of work",
                remedy: "export it again with the app's usual settings")
        case .outOfMemory(let bytes): Memory.shortage(of: bytes)
        case .fileTooLarge:
            Failure(
                "it is larger than the limit of 32 MiB",
                remedy: "check that it is the right file, or export it without icons and attachments")
        case .tooLargeInside:
            Failure(
                "what is inside it is larger than the limit of 32 MiB",
                remedy: "check that it is the right file, or unpack it and import only the export")
        case .tooManyFiles(let limit):
            Failure(
                "it holds more than the limit of \(limit.grouped) files", remedy: "unpack it and import only the export"
            )
        case .tooManyLines:
            Failure(
                "it has more than the limit of \(CSV.mostRows.grouped) rows",
                remedy: "check that it is the right file, or split it")
        }
    }
}
