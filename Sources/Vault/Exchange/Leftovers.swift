/// Warnings about files that keep a purged secret or an old passphrase, because checkem cannot or must not rewrite
/// them.
enum Leftovers {
    private static let risk: String =
        "they may still hold purged accounts, or open with an old passphrase or recovery key"

    static func olderCopies(_ paths: [String]) -> Failure {
        Failure(
            "these older copies could not be rewritten: \(paths.joined(separator: ", ").sanitized)",
            remedy: "\(risk); delete them when you can")
    }

    /// The warning about a former sync folder. `names` is nil if the folder cannot be reached.
    static func formerFolder(_ path: String, names: [String]?) -> Failure {
        let list = names.map { ": " + $0.joined(separator: ", ") } ?? ""
        return Failure(
            "the files in \(path.sanitized), where this vault used to sync, stay as they were\(list.sanitized)",
            remedy: "\(risk); delete those that no machine writes any more")
    }

    static func syncFiles(_ names: [String], in folder: String) -> Failure {
        let list = names.isEmpty ? "" : ": " + names.joined(separator: ", ")
        return Failure(
            "files in \(folder.sanitized) stay as they were until their own machines sync\(list.sanitized)",
            remedy: "run \"checkem sync\" on each machine, and delete any file that none of them writes any more")
    }
}
