import Glibc

/// One member of an object, as it was written. It is valid only while the text that it points into is.
package struct RawMember {
    /// A member's name, as it was written.
    package struct Name {
        let quoted: UnsafeBufferPointer<UInt8>

        /// The bytes between the quotes, by which members are sorted.
        var bytes: UnsafeBufferPointer<UInt8> { .init(rebasing: quoted.dropFirst().dropLast()) }

        /// The name, with its escapes read.
        package var key: String {
            guard quoted.contains(UInt8(ascii: "\\")) else { return String(decoding: bytes, as: UTF8.self) }
            return (try? JSON(parsing: quoted))?.string ?? ""
        }
    }

    package let name: Name
    let value: UnsafeBufferPointer<UInt8>
}

extension JSONParser {
    /// Whether the value that comes next is an object.
    package var isAtObject: Bool { bytes[offset...].first { !$0.isWhitespace } == UInt8(ascii: "{") }

    /// Reads an object, and returns where its members lie. `read` has to read or skip each member's value.
    ///
    /// A member with the same text as one of `earlier` is only compared with it, which is many times faster, and `reuse`
    /// is given that one's index. They are all found if both objects are sorted by name.
    @discardableResult
    package mutating func members(
        like earlier: [RawMember] = [], reuse: (_ index: Int) -> Void = { _ in },
        read: (RawMember.Name, inout JSONParser) throws -> Void
    ) throws -> [RawMember] {
        guard take("{") else { throw malformed }
        if take("}") { return [] }

        var members: [RawMember] = []
        members.reserveCapacity(earlier.count)
        var index = 0

        repeat {
            let name = try memberName()
            let start = offset
            while index < earlier.count, earlier[index].name.bytes.order(against: name.bytes) < 0 { index += 1 }

            if index < earlier.count, take(valueOf: earlier[index], named: name) {
                reuse(index)
                index += 1
            } else {
                try read(name, &self)
            }
            members.append(RawMember(name: name, value: .init(rebasing: bytes[start..<offset])))
        } while take(",")

        guard take("}") else { throw malformed }
        return members
    }

    /// Reads a member up to where its value starts.
    private mutating func memberName() throws(JSONError) -> RawMember.Name {
        guard take("\"") else { throw malformed }
        let opening = offset - 1
        let closing = closingQuote(after: opening)
        offset = min(closing + 1, bytes.count)

        guard take(":") else { throw malformed }
        skipSpace()
        return RawMember.Name(quoted: .init(rebasing: bytes[opening...closing]))
    }

    /// Passes over the value that comes next if it, and its name, are the same as `member`'s.
    private mutating func take(valueOf member: RawMember, named name: RawMember.Name) -> Bool {
        // Without a look at the byte after it, `1` would match the start of `12`.
        let end = offset + member.value.count
        guard end < bytes.count, bytes[end] == UInt8(ascii: ",") || bytes[end] == UInt8(ascii: "}"),
            member.name.quoted.order(against: name.quoted) == 0,
            member.value.order(against: .init(rebasing: bytes[offset..<end])) == 0
        else { return false }

        offset = end
        return true
    }

    /// Finds the end of a value by its quotes and brackets alone, and returns its text unchecked.
    @discardableResult
    mutating func skipValue() throws(JSONError) -> UnsafeBufferPointer<UInt8> {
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
        return .init(rebasing: bytes[start..<end])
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

extension UnsafeBufferPointer<UInt8> {
    /// Compares as `memcmp` does: below zero if these bytes sort first, and zero if they are equal.
    func order(against other: Self) -> Int {
        guard let ours = baseAddress, let theirs = other.baseAddress else { return count - other.count }
        let order = memcmp(ours, theirs, Swift.min(count, other.count))
        return order == 0 ? count - other.count : Int(order)
    }
}
