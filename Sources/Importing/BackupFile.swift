import Basics
import Interchange
import Platform

/// A file that another app has written, perhaps as one of many in a folder.
struct BackupFile {
    /// The file extensions of apps' automatic backups, and of other exports that hold a whole vault.
    private static let extensions: Set<String> = [
        "json", "2fas", "stratum", "authpro", "kdbx", "aes", "gpg", "txt", "csv", "xml", "zip", "1pux",
    ]

    let path: String
    /// When it was written: by its name if that says, since copying can change a file's own time.
    let time: Moment

    /// The backups in a folder, newest first.
    ///
    /// Where some names have a date, only files of their kinds count.
    /// Aegis, 2FAS, Ente and Stratum all have "backup" in their names, so other files count only where none has.
    static func all(in folder: String, using files: any SharedFiles) throws -> [BackupFile] {
        let possible = try files.names(in: folder).filter(isBackupName)
        let datedKinds = Set(possible.filter { time(in: $0) != nil }.map(kind))
        let names = possible.filter { datedKinds.isEmpty || datedKinds.contains(kind(of: $0)) }
        let evident = names.filter { $0.lowercased().contains(text: "backup") }

        let backups = try (evident.isEmpty ? names : evident).compactMap {
            try backup(at: folder + "/" + $0, using: files)
        }
        guard !backups.isEmpty else {
            throw Failure(
                "it is a folder with no backup in it, and no password store",
                remedy: "see that the backups arrive there, or name the files in it")
        }
        return backups.sorted { ($0.time, $0.path) > ($1.time, $1.path) }
    }

    /// The backup at a path, or nil if that is no file, or the app has just deleted it.
    private static func backup(at path: String, using files: any SharedFiles) throws(SystemError) -> BackupFile? {
        if let time = time(in: path.fileName) { return BackupFile(path: path, time: time) }

        do {
            let status = try files.status(of: path)
            return status.kind == .file ? BackupFile(path: path, status: status) : nil
        } catch {
            guard error == .notFound else { throw error }
            return nil
        }
    }

    /// Whether a file's name can be a backup's.
    /// Syncthing and Nextcloud hide a file until it has arrived, and mark the loser of a conflict.
    private static func isBackupName(_ name: String) -> Bool {
        let name = name.lowercased()
        return !name.hasPrefix(".") && !name.contains(text: "conflict")
            && extensions.contains(kind(of: name))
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

extension BackupFile {
    init(path: String, status: FileStatus) {
        self.init(path: path, time: Moment(validating: status.modified) ?? .epoch)
    }
}
