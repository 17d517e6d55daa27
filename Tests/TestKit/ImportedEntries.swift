import Support

@testable import Formats

func importedEntries(_ bytes: [UInt8], password: String = "sésame") throws -> ImportedEntries {
    var imported = ImportedEntries()
    try imported.take(Source(bytes) { try $0(SecretBytes(password.utf8)) }, as: [.qrImage] + ImportFormat.otherApps)
    return imported
}

/// Why the whole file is refused.
func refusal(of bytes: [UInt8], password: String = "sésame") throws -> Failure {
    do {
        _ = try importedEntries(bytes, password: password)
    } catch {
        return Failure(reporting: error)
    }
    throw Failure("the file was not refused")
}

/// The formats that would take the file for their own, whatever the order of the table.
///
/// The three that have no mark of their own are asked only when no other wants it, as in the table.
func readers(claiming bytes: [UInt8]) -> [String] {
    let source = Source(bytes) { _ in }
    let marked = ImportFormat.otherApps.dropLast(3).filter { $0.recognises(source) }
    return (marked.isEmpty ? Array(ImportFormat.otherApps.filter { $0.recognises(source) }.prefix(1)) : marked).map(
        \.name)
}

func importedEntries(_ text: String) throws -> ImportedEntries { try importedEntries(Array(text.utf8)) }
