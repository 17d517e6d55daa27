/// The built-in patterns as the manual defines them, written without the masks that the product uses.
enum PatternDefinitions {
    /// The patterns of a value, worked out from their definitions and without masks.
    static func definedNames(of value: Int) -> [String] {
        let a = value / 100_000
        let b = value / 10_000 % 10
        let c = value / 1000 % 10
        let d = value / 100 % 10
        let e = value / 10 % 10
        let f = value % 10
        var names = [String]()
        var run = 0
        var longest = 0
        var rest = value
        var likeA = 0
        var likeB = 0
        var previous = -1
        var place = 0
        while place < 6 {
            run = rest % 10 == previous ? run + 1 : 1
            previous = rest % 10
            if run > longest { longest = run }
            if previous == a { likeA += 1 }
            if previous == b { likeB += 1 }
            rest = rest / 10
            place = place + 1
        }
        if longest > 1 { names += ["dubs", "trips", "quads", "quints", "sexts"].prefix(longest - 1) }
        if likeA == 5 || likeB == 5 { names.append("near-sexts") }
        if value % 10_101 == 0 { names.append("repeated-twos") }
        if value % 1001 == 0 { names.append("repeated-threes") }
        if a == f, b == e, c == d { names.append("palindrome") }
        if value % 100_000 == 0 { names.append("hundred-thousands") }
        if value < 10 { names.append("units") }
        if value < 100 { names.append("tens") }
        if risingFives.contains(value / 10) || risingFives.contains(value % 100_000) { names.append("near-counting") }
        if let name = singles[value] { names.append(name) }
        return names
    }

    private static let risingFives: Set = [1234, 12345, 23456, 34567, 45678, 56789, 67890]
    static let singles = Dictionary(
        uniqueKeysWithValues: [
            "counting": [12345, 123_456, 234_567, 345_678, 456_789, 567_890],
            "countdown": [543_210, 654_321, 765_432, 876_543, 987_654, 98765],
            "pi": [314_159], "e": [271_828], "phi": [161_803], "root-two": [141_421], "apery": [120_206],
            "euler-gamma": [57722],
            "light-speed": [299_792, 299_108], "planck": [661_034], "avogadro": [601_023], "gravity": [671_011],
            "boltzmann": [141_023],
            "charge": [161_019], "fine-structure": [723], "permittivity": [891_012],
        ].flatMap { name, values in values.map { ($0, name) } })
}
