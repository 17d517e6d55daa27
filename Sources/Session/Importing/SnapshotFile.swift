/// A file that another app has written, perhaps as one of many in a folder.
///
/// That app and its user call it a backup. In the code it is a snapshot, and a backup is one of checkem's own.
struct SnapshotFile {
    /// The file extensions of apps' automatic snapshots, and of other exports that hold a whole vault.
    private static let extensions: Set<String> = [
        "json", "2fas", "stratum", "authpro", "kdbx", "aes", "gpg", "txt", "csv", "xml", "zip", "1pux",
    ]

    let path: String
    /// When it was written, as far as its name and its own time tell.
    let time: Moment
    /// What tells it from a file that has been seen before.
    let identity: String

    /// The snapshots in a folder, newest first.
    ///
    /// Where some names have a date, only files of their kinds count.
    /// Aegis, 2FAS, Ente and Stratum all have "backup" in their names, so other files count only where none has.
    static func all(in folder: String, lastRead: String?, using files: any SharedFiles) throws -> [SnapshotFile] {
        let possible = try files.names(in: folder).filter(isBackupName)
        let datedKinds = Set(possible.filter { time(in: $0) != nil }.map(kind))
        let names = possible.filter { datedKinds.isEmpty || datedKinds.contains(kind(of: $0)) }
        let evident = names.filter { $0.lowercased().contains(text: "backup") }

        let chosen = evident.isEmpty ? names : evident
        let originals = Set(chosen)
        let snapshots = try chosen.filter { !isCopy($0, ofAny: originals, lastRead: lastRead) }.compactMap {
            try snapshot(at: folder + "/" + $0, using: files)
        }
        guard !snapshots.isEmpty else {
            throw Failure(
                "it is a folder with no backup in it, and no password store",
                remedy: "see that the backups arrive there, or name the files in it")
        }
        // Files that were copied together have one time, give or take the copying, so their names decide.
        let key = { (file: SnapshotFile) in (file.time, time(in: file.path.fileName) ?? .epoch, file.path) }
        let sorted = snapshots.sorted { key($0) > key($1) }
        let together = sorted.prefix { sorted[0].time - $0.time < .seconds(5) && time(in: $0.path.fileName) != nil }
        return together.sorted { (key($0).1, $0.path) > (key($1).1, $1.path) } + sorted.dropFirst(together.count)
    }

    /// The snapshot at a path, or nil if that is no file, or the app has just deleted it.
    private static func snapshot(at path: String, using files: any SharedFiles) throws(SystemError) -> SnapshotFile? {

        do {
            let status = try files.status(of: path)
            return status.kind == .file ? SnapshotFile(path: path, status: status) : nil
        } catch {
            guard error == .notFound else { throw error }
            return nil
        }
    }

    /// Whether a file's name can be a snapshot's.
    /// Syncthing and Nextcloud hide a file until it has arrived, and mark the loser of a conflict.
    private static func isBackupName(_ name: String) -> Bool {
        let name = name.lowercased()
        return !name.hasPrefix(".") && !name.contains(text: "conflict")
            && extensions.contains(kind(of: name))
    }

    /// Whether the name is another's with a bracket added, which is how Dropbox marks a conflict in every language.
    ///
    /// A browser numbers a later download in the same way, so a number counts only beside the snapshot last read.
    private static func isCopy(_ name: String, ofAny originals: Set<String>, lastRead: String?) -> Bool {
        guard let close = name.lastIndex(of: ")") else { return false }
        return name.indices.contains { open in
            guard open < close, name[open] == "(" else { return false }
            let original = name[..<open].withoutFinal(" ") + name[close...].dropFirst()
            let isNumber = name[open..<close].dropFirst().isDigits
            return originals.contains(original) && (!isNumber || (original == lastRead && time(in: name) != nil))
        }
    }

    private static func kind(of name: String) -> String { name.lowercased().components(separatedBy: ".").last ?? "" }

    /// The time in a file's name, or nil if it has none. Aegis, 2FAS, Ente and Stratum write the fourteen digits of the
    /// phone's date and time, with different marks between them.
    private static func time(in name: String) -> Moment? {
        let runs = name.split { !$0.isNumber && !"-_".contains($0) }
        guard let digits = runs.map({ Array($0.filter(\.isNumber)) }).last(where: { $0.count >= 14 })?.suffix(14) else {
            return nil
        }

        var rest = digits
        let text = "####-##-## ##:##:##".map { $0 == "#" ? rest.removeFirst() : $0 }
        return try? TimeText.parse(String(text))
    }
}

extension SnapshotFile {
    init(path: String, status: FileStatus) {
        let modified = Moment(validating: status.modified) ?? .epoch
        let named = Self.time(in: path.fileName)
        // Copying a folder changes its files' times, and a dated name is not used twice.
        let description = "\(path.fileName) \(status.size) \(named == nil ? status.modified : 0)"
        self.init(
            path: path, time: named.map { Self.time(named: $0, modified: modified) } ?? modified,
            identity: String(description.stableHash, radix: 36))
    }

    /// A name has the phone's local time, in an unknown zone. The file's own time is right if it was kept in copying,
    /// which shows in a difference of whole quarter hours. Otherwise it is the time of the copy, and an upper bound.
    private static func time(named: Moment, modified: Moment) -> Moment {
        let difference = abs((named - modified).wholeSeconds)
        let isZoneApart = difference <= 26 * 3600 && (difference + 10) % 900 <= 20
        return isZoneApart ? modified : min(named, modified)
    }
}
