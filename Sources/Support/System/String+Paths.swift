extension String {
    /// The path without its last part.
    package var folder: String {
        guard let slash = utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
        return slash == startIndex ? "/" : String(Substring(utf8[..<slash]))
    }

    package var fileName: String { pathParts.last ?? self }

    var pathParts: [String] { utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) } }
}
