/// A large JSON object that is searched and compared as text. Only the values that are asked for are parsed.
package final class SortedMembers: @unchecked Sendable {
    /// The object's text, which `members` point into.
    private let source: SecretBytes
    private let members: [RawMember]

    /// Indexes the members of an object. Text that is not an object has none.
    package init(of text: SecretBytes) {
        source = text
        members = text.withPointer { start in
            var parser = JSONParser(confidential: UnsafeBufferPointer(start: start, count: text.count))
            var members = (try? parser.members(read: { try $1.skipValue() })) ?? []
            members.sort { $0.name.bytes.order(against: $1.name.bytes) < 0 }
            return members
        }
    }

    package subscript(key: String) -> JSON? {
        let index = position(of: key)
        return index < members.count && members[index].name.key == key ? members[index].value.json : nil
    }

    package func forEach(_ body: (_ key: String, JSON) -> Void) {
        for member in members { body(member.name.key, member.value.json) }
        withExtendedLifetime(self) {}
    }

    /// Visits the members of another object's text, except those that this one has with the same text.
    package func forEachDifference(in text: SecretBytes, _ body: (_ key: String, JSON) -> Void) {
        text.withPointer { start in
            var parser = JSONParser(confidential: UnsafeBufferPointer(start: start, count: text.count))
            _ = try? parser.members(like: members, read: { body($0.key, try $1.skipValue().json) })
        }
        withExtendedLifetime(self) {}
    }

    /// The object's text, with the members in `changes` added or replaced.
    package func text(with changes: [String: JSON]) -> SecretBytes {
        let buffer = SecretBuffer(capacity: source.count + 256 * changes.count)
        var done = 0
        let copy = { (end: Int) in
            for member in self.members[done..<max(done, end)] {
                buffer.append(UnsafeRawBufferPointer(member.name.quoted))
                buffer.append(UInt8(ascii: ":"))
                buffer.append(UnsafeRawBufferPointer(member.value))
                buffer.append(UInt8(ascii: ","))
            }
            done = max(done, end)
        }

        buffer.append(UInt8(ascii: "{"))
        for (key, value) in changes.sorted(by: { $0.key < $1.key }) {
            copy(position(of: key))
            if done < members.count, members[done].name.key == key { done += 1 }
            JSON.write(member: key, value, to: buffer)
            buffer.append(UInt8(ascii: ","))
        }
        copy(members.count)

        _ = buffer.removeSuffix([UInt8(ascii: ",")])
        buffer.append(UInt8(ascii: "}"))
        return buffer.bytes
    }

    /// The index of the first member that does not sort before the key.
    private func position(of key: String) -> Int {
        var key = key
        return key.withUTF8 { name in members.partitioningIndex { $0.name.bytes.order(against: name) >= 0 } }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The value that this text holds, or null if it is malformed.
    fileprivate var json: JSON { (try? JSON(parsing: self)) ?? .null }
}
