import Basics
import Libc

/// One member of an object, as it was written. It is valid only while the text that it points into is.
package struct RawMember {
    /// The member's name, without its quotes and with any escapes as they were written.
    package let name: UnsafeBufferPointer<UInt8>
    package let value: UnsafeBufferPointer<UInt8>
    /// The whole member, from the name's first quote to the end of the value.
    package let text: UnsafeBufferPointer<UInt8>

    /// An object's members. Their values are passed over and not checked, which is many times faster than reading them.
    package static func all(in object: UnsafeBufferPointer<UInt8>) throws(JSONError) -> [RawMember] {
        var parser = JSONParser(bytes: object, secretKey: nil, valueLimit: .max)
        var members: [RawMember] = []
        guard parser.take("{") else { throw parser.malformed }

        if !parser.take("}") {
            repeat {
                let name = try parser.skipValue()
                guard name.count >= 2, object[name.lowerBound] == UInt8(ascii: "\""), parser.take(":") else {
                    throw parser.malformed
                }
                let value = try parser.skipValue()

                members.append(
                    RawMember(
                        name: .init(rebasing: object[name.dropFirst().dropLast()]),
                        value: .init(rebasing: object[value]),
                        text: .init(rebasing: object[name.lowerBound..<value.upperBound])))
            } while parser.take(",")
            guard parser.take("}") else { throw parser.malformed }
        }
        try parser.end()
        return members
    }

    /// The name, with its escapes read.
    package var key: String {
        guard name.contains(UInt8(ascii: "\\")) else { return String(decoding: name, as: UTF8.self) }
        return (try? JSON(parsing: text.prefix(name.count + 2)))?.string ?? ""
    }
}

extension JSONParser {
    /// Finds the end of a value by its quotes and brackets alone, and returns where it lies.
    mutating func skipValue() throws(JSONError) -> Range<Int> {
        skipSpace()
        let start = offset
        var depth = 0
        var end = offset

        scanning: while end < bytes.count {
            switch bytes[end] {
            case UInt8(ascii: "\""):
                end = closingQuote(after: end)
            case UInt8(ascii: "{"), UInt8(ascii: "["): depth += 1
            case UInt8(ascii: "}") where depth > 0, UInt8(ascii: "]") where depth > 0: depth -= 1
            case UInt8(ascii: "}"), UInt8(ascii: ","), UInt8(ascii: ":"), ...UInt8(ascii: " "):
                if depth == 0 { break scanning }
            default: break
            }
            end += 1
        }

        guard end > start, end <= bytes.count, depth == 0 else { throw malformed }
        offset = end
        return start..<end
    }

    /// The offset of the quote that closes a string, or the length of the text if there is none.
    ///
    /// A quote is escaped by an odd number of backslashes.
    private func closingQuote(after opening: Int) -> Int {
        var from = opening + 1
        while let start = bytes.baseAddress,
            let found = memchr(start + from, Int32(UInt8(ascii: "\"")), bytes.count - from)
        {
            let quote = UnsafeRawPointer(found) - UnsafeRawPointer(start)
            var first = quote
            while bytes[first - 1] == UInt8(ascii: "\\") { first -= 1 }
            if (quote - first).isMultiple(of: 2) { return quote }
            from = quote + 1
        }
        return bytes.count
    }
}
