/// Why text could not be read as JSON.
package enum JSONError: Reportable, Equatable {
    case malformed(line: Int)
    case tooDeep
    case tooManyValues(limit: Int)

    package var report: Failure {
        switch self {
        case .malformed(let line):
            Failure("the JSON is damaged or cut short at line \(line)", remedy: "export the file again")
        case .tooDeep:
            Failure(
                "the JSON is nested deeper than the limit of \(JSON.depthLimit)", remedy: "check that it is an export")
        case .tooManyValues(let limit):
            Failure("the JSON holds more than the limit of \(limit.grouped) values", remedy: "export fewer entries")
        }
    }
}

extension JSON {
    package static let depthLimit: Int = 64

    /// Reads RFC 8259 text. The string value of any member named `secretKey` goes straight to locked memory.
    package init(parsing bytes: some Collection<UInt8>, secretKey: String? = nil, valueLimit: Int = .max) throws {
        let parsed = try bytes.withContiguousStorageIfAvailable {
            var parser = JSONParser(bytes: $0, secretKey: secretKey, valueLimit: valueLimit)
            return try parser.document()
        }
        self = try parsed ?? JSON(parsing: Array(bytes), secretKey: secretKey, valueLimit: valueLimit)
    }
}
