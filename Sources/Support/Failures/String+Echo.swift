extension String {
    /// Whether the text could hold a key or a key URI, and so must stay out of messages and history.
    package var mayHoldSecret: Bool {
        let lower = lowercased()
        if ["otpauth:", "otpauth-migration:", "steam:/", "secret="].contains(where: lower.contains(text:)) {
            return true
        }

        // Sites show a key either whole or in equal groups. A mistyped one is still a secret, so any digit counts.
        var run = 0
        var groupSize = 0

        for group in keyGroups {
            run = group.count == groupSize && groupSize >= 4 ? run + group.count : group.count
            groupSize = group.count
            if run >= Self.shortestKey { return true }
        }
        return false
    }

    /// Whether the whole text is laid out as a site shows a key.
    package var isShapedLikeKey: Bool {
        let sizes = keyGroups.map(\.count)
        guard let size = sizes.first, let last = sizes.last else { return false }
        return size >= 4 && last <= size && sizes.dropLast().allSatisfy { $0 == size }
            && sizes.reduce(0, +) >= Self.shortestKey
    }

    /// The length of the shortest key in Base32: 80 bits, less a character that may have been lost.
    private static let shortestKey: Int = 15

    private var keyGroups: [Substring.UTF8View] { utf8.split { !$0.isLetter && !$0.isDigit } }

    /// The user's text, quoted and sanitized for an error message, or a placeholder if it may hold a key.
    package var quotedForError: String {
        if mayHoldSecret { return "that text (not shown, as it may be a key)" }
        return "\"" + (count > 80 ? String(prefix(77)) + "..." : self).sanitized + "\""
    }

    /// The candidate that the text is most likely a typo for, or nil if none is close.
    package func nearest(in candidates: [String], maxEdits limit: Int = .max) -> String? {
        let typed = Array(folded.utf8.prefix(64))
        let maxTypos = min(limit, max(1, (typed.count + 1) / 3))

        let scored = candidates.map { candidate in
            let wanted = Array(candidate.folded.utf8.prefix(64))
            let isAbbreviation = typed.count > 1 && wanted.starts(with: typed)
            return (candidate: candidate, slips: isAbbreviation ? 1 : editDistance(typed, wanted))
        }
        return scored.filter { $0.slips <= maxTypos }.min { $0.slips < $1.slips }?.candidate
    }
}

/// The number of insertions, deletions, substitutions and swaps of neighbours that turn one text into the other.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
    var rows = [Array(0...right.count)]
    for (i, byte) in left.enumerated() {
        var row = [i + 1]
        for (j, other) in right.enumerated() {
            let deletion = rows[i][j + 1] + 1
            let insertion = row[j] + 1
            let substitution = rows[i][j] + (byte == other ? 0 : 1)
            let isSwap = i > 0 && j > 0 && byte == right[j - 1] && left[i - 1] == other
            let swap = isSwap ? rows[i - 1][j - 1] + 1 : .max
            row.append(min(deletion, insertion, substitution, swap))
        }
        rows.append(row)
    }
    return rows[left.count][right.count]
}
