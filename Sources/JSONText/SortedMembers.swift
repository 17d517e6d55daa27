import Basics
import Libc
import LockedMemory

/// A large JSON object that is searched and compared as text. Only the values that are asked for are parsed.
package final class SortedMembers: @unchecked Sendable {
    /// The object's text, which `members` point into.
    private let source: SecretBytes
    private let members: [RawMember]

    /// Indexes the members of an object. Text that is not an object has none.
    package init(of text: SecretBytes) {
        source = text
        members = text.withPointer { start in
            var members = (try? RawMember.all(in: UnsafeBufferPointer(start: start, count: text.count))) ?? []
            members.sort { $0.name.order(against: $1.name) < 0 }
            return members
        }
    }

    package subscript(key: String) -> JSON? {
        let index = position(of: key)
        return index < members.count && members[index].key == key ? members[index].json : nil
    }

    /// Visits the members, except any that `other` has with the same text.
    package func forEach(notIn other: SortedMembers? = nil, _ body: (_ key: String, JSON) -> Void) {
        var known = other?.members[...] ?? []

        for member in members {
            while let next = known.first, next.name.order(against: member.name) < 0 { known.removeFirst() }
            if known.first?.text.order(against: member.text) != 0 { body(member.key, member.json) }
        }
        withExtendedLifetime((self, other)) {}
    }

    /// The object's text, with the members in `changes` added or replaced.
    package func text(with changes: [String: JSON]) -> SecretBytes {
        let buffer = SecretBuffer(capacity: source.count + 256 * changes.count)
        var done = 0
        let copy = { (end: Int) in
            for member in self.members[done..<max(done, end)] {
                buffer.append(contentsOf: member.text)
                buffer.append(UInt8(ascii: ","))
            }
            done = max(done, end)
        }

        buffer.append(UInt8(ascii: "{"))
        for (key, value) in changes.sorted(by: { $0.key < $1.key }) {
            copy(position(of: key))
            if done < members.count, members[done].key == key { done += 1 }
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
        return key.withUTF8 { name in members.partitioningIndex { $0.name.order(against: name) >= 0 } }
    }
}

extension RawMember {
    fileprivate var json: JSON { (try? JSON(parsing: value)) ?? .null }
}

extension UnsafeBufferPointer<UInt8> {
    /// Compares as `memcmp` does: below zero if these bytes sort first, and zero if they are equal.
    fileprivate func order(against other: Self) -> Int {
        guard let ours = baseAddress, let theirs = other.baseAddress else { return count - other.count }
        let order = memcmp(ours, theirs, Swift.min(count, other.count))
        return order == 0 ? count - other.count : Int(order)
    }
}
