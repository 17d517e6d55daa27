import LockedMemory

@testable import Interchange

func importedEntries(_ bytes: [UInt8], password: String = "sésame") throws -> ImportedEntries {
    var imported = ImportedEntries()
    try imported.take(Source(bytes) { try $0(SecretBytes(password.utf8)) }, as: [.qrImage] + ImportFormat.otherApps)
    return imported
}

func importedEntries(_ text: String) throws -> ImportedEntries { try importedEntries(Array(text.utf8)) }
