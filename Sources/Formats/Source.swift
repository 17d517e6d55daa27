/// One input, with the views of it that formats share worked out at most once.
package final class Source {
    /// Asks for the file's password, and hands it to a function that tries it.
    package typealias Unlock = (_ attempt: (SecretBytes) throws -> Void) throws -> Void

    package static let sizeLimit: Int = 32 << 20

    package let bytes: [UInt8]
    /// The input's path, if it is a regular file.
    let path: String?
    let aids: ImportContext
    private let unlock: Unlock
    private var depth: Int = 0
    /// The sources that were unpacked from this one.
    private var parts: [Source] = []
    private var isEncrypted: Bool = false
    private var isOwnStore: Bool = false
    private var isRead: Bool = false

    package init(_ bytes: [UInt8], path: String? = nil, aids: ImportContext = ImportContext(), unlock: @escaping Unlock)
    {
        self.bytes = bytes
        self.path = path
        self.aids = aids
        self.unlock = unlock
    }

    private(set) lazy var text: String = String(fileContents: bytes)

    /// The result of parsing the text as JSON, or nil unless it starts like JSON.
    private(set) lazy var parsedJSON: Result<JSON, any Error>? = {
        guard isText else { return nil }
        // A title, a comment or a Markdown fence may stand above it. As text, it would lose what is outside its URIs.
        let lines = text.components(separatedBy: "\n", atMost: 6)
        guard let first = lines.firstIndex(where: Self.startsLikeJSON), !lines[..<first].contains(where: \.mentionsKey)
        else { return nil }

        let body = first == 0 ? text : lines[first...].joined(separator: "\n").withoutFinal("`\r\n ")
        let result = Result { try JSON(export: body.utf8) }
        return lines[..<first].joined().trimmed.isEmpty || (try? result.get()) != nil ? result : nil
    }()

    /// A list of URIs may also start with `[a title]`, or a link in Markdown.
    private static func startsLikeJSON(_ line: String) -> Bool {
        let start = Array(line.utf8.lazy.filter { $0 > 0x20 }.prefix(2))
        return start.first == UInt8(ascii: "{") || (start.first == UInt8(ascii: "[") && start.last?.isLetter == false)
    }

    var json: JSON { (try? parsedJSON?.get()) ?? .null }

    /// The start of the text in lower case, for telling kinds of file apart. Empty for JSON, whose notes say anything.
    private(set) lazy var opening: String = {
        let start = String(fileContents: Array(bytes.prefix(16_384))).trimmed.lowercased()
        return start.hasPrefix("{") || start.hasPrefix("[") ? "" : start
    }()

    /// Whether the input is text. One in eight random bytes is a control character, and next to none in text is.
    var isText: Bool {
        let sample = text.unicodeScalars.prefix(2000)
        let controls = sample.count { $0.value < 0x20 && !(0x09...0x0D).contains($0.value) }
        return controls * 40 <= sample.count || String(sample).contains(text: "otpauth")
    }

    /// Whether it is text in an encoding that is not read.
    var isOtherText: Bool { !isEncrypted && parts.isEmpty && isText && String(unicodeFile: bytes) == nil }

    var mentionsKey: Bool { !isEncrypted && parts.isEmpty && isText && text.mentionsKey }

    /// The text, if it is short enough to be a bare key.
    package var shortText: String? { bytes.count > 4096 ? nil : text.trimmed }

    func has(_ keys: String...) -> Bool { keys.allSatisfy { json.has($0) } }

    package func decrypt<Value>(_ attempt: (SecretBytes) throws -> Value) throws -> Value {
        isEncrypted = true
        var result: Value?
        try unlock { result = try attempt($0) }
        guard let result else { throw ImportError.wrongPassword }
        return result
    }

    /// Runs a decryption that needs no password of the file's, and marks the source as encrypted.
    func decryptWithoutPassword<Value>(_ attempt: () throws -> Value) rethrows -> Value {
        isEncrypted = true
        return try attempt()
    }

    /// Whether any of what was read from it needed no key.
    package var isPlaintext: Bool { isRead && !isEncrypted && (parts.isEmpty || parts.contains(where: \.isPlaintext)) }

    /// Whether it is, or holds, an app's own data.
    package var isStore: Bool { isOwnStore || parts.contains(where: \.isStore) }

    func noteReading(as role: ImportFormat.Role) {
        isRead = true
        isOwnStore = role == .store
    }

    /// A source for bytes that were unpacked from this one.
    /// Depth is limited: two layers are enough for any app, and an archive can contain itself.
    func part(_ bytes: [UInt8]) throws(ImportError) -> Source {
        guard depth < 2 else { throw .otherKind("packed inside too many layers", remedy: "unpack it first") }

        let part = Source(bytes, aids: aids, unlock: unlock)
        part.depth = depth + 1
        parts.append(part)
        return part
    }

    func decryptJSON(_ attempt: (SecretBytes) throws -> [UInt8]) throws -> JSON { try JSON(export: decrypt(attempt)) }
}

extension JSON {
    /// Parses an export. The limit on values bounds memory to about what a real export of 10,000 accounts needs.
    init(export bytes: some Collection<UInt8>) throws { try self.init(parsing: bytes, valueLimit: 1_500_000) }

    /// A string or number as text, since apps write numbers either way.
    var scalar: String? {
        switch self {
        case .null: nil
        case .string(let text), .number(let text): text
        default: text
        }
    }

    var words: String { scalar ?? "" }

    /// The values of an object, in the order of their keys.
    var memberValues: [JSON] { Record(json: self)?.members.map(\.value) ?? [] }

    func has(_ keys: String...) -> Bool { keys.allSatisfy { self[$0] != .null } }

    func requiredList(_ key: String) throws(ImportError) -> [JSON] {
        guard let list = self[key].array else { throw .damaged("`\(key)` is not a list") }
        return list
    }

    func requiredNumber(_ key: String) throws(ImportError) -> Int {
        guard let number = self[key].integer else {
            if case .number = self[key] { throw .tooCostly }
            throw .damaged("`\(key)` is not a number")
        }
        return number
    }

    func requiredBytes(_ key: String, as encoding: BinaryText) throws(ImportError) -> [UInt8] {
        guard let bytes = self[key].string.flatMap(encoding.bytes) else {
            throw .damaged("`\(key)` is missing or garbled")
        }
        return bytes
    }

    /// A list of groups or folders, as names by id.
    func names(by id: String, _ name: String = "name") -> [String: String] {
        Dictionary(elements.compactMap { item in item[id].scalar.map { ($0, item[name].words) } }) { $1 }.filter {
            !$0.value.isEmpty
        }
    }
}
