extension Pattern {
    /// The built-in patterns, in the order that breaks ties of rarity.
    /// The counts are written out so that start-up need not go through a million codes; a test checks them.
    package static let builtIn: [Pattern] = [
        Pattern(
            "sexts", .repetitions, count: 10, example: "777777", shapes: ["aaaaaa"],
            meaning: "six equal digits", cheer: "Six of a kind. Frame it."),
        Pattern(
            "quints", .repetitions, count: 190, example: "255555", shapes: ["aaaaa"], cardDigit: .ofLongestRun,
            meaning: "five equal digits in a row", cheer: "Five in a row. One more and you could retire."),
        Pattern(
            "quads", .repetitions, count: 2800, example: "277770", shapes: ["aaaa"], cardDigit: .ofLongestRun,
            meaning: "four equal digits in a row", cheer: "Four of a kind beats a full house."),
        Pattern(
            "trips", .repetitions, count: 36_910, example: "488812", shapes: ["aaa"], cardDigit: .ofLongestRun,
            meaning: "three equal digits in a row", cheer: "Good things come in threes."),
        Pattern(
            "dubs", .repetitions, count: 409_510, example: "481922", shapes: ["aa"], cardDigit: .ofLongestRun,
            meaning: "two equal digits in a row", cheer: "Check 'em."),
        Pattern(
            "near-sexts", .repetitions, count: 540, example: "101111",
            shapes: ["?aaaaa", "a?aaaa", "aa?aaa", "aaa?aa", "aaaa?a", "aaaaa?"], except: "aaaaaa",
            cardDigit: .commonest,
            meaning: "one digit exactly five times", cheer: "There is always one who spoils the photo."),
        Pattern(
            "repeated-twos", .repetitions, count: 100, example: "424242", shapes: ["ababab"],
            meaning: "a pair, three times over", cheer: "Left, right, left, right, left, right."),
        Pattern(
            "repeated-threes", .repetitions, count: 1000, example: "365365", shapes: ["abcabc"],
            meaning: "three digits, twice over", cheer: "So good it said it twice."),
        Pattern(
            "counting", .sequences, count: 6, example: "012345", shapes: runs(of: 6, in: "01234567890"),
            meaning: "six digits counting up", cheer: "The same combination as your luggage."),
        Pattern(
            "countdown", .sequences, count: 6, example: "543210", shapes: runs(of: 6, in: "09876543210"),
            meaning: "six digits counting down", cheer: "We have lift-off."),
        Pattern(
            "near-counting", .sequences, count: 134, example: "123459", shapes: runs(of: 5, in: "01234567890"),
            meaning: "five digits counting up", cheer: "Counting was going so well."),
        Pattern(
            "palindrome", .sequences, count: 1000, example: "419914", shapes: ["abccba"],
            meaning: "the same backwards", cheer: "Type it from either end."),
        Pattern(
            "hundred-thousands", .round, count: 10, example: "300000", shapes: ["?00000"],
            meaning: "a digit, then five zeros", cheer: "Keep the change."),
        Pattern(
            "units", .round, count: 10, example: "000007", shapes: ["00000?"],
            meaning: "five zeros, then a digit", cheer: "You could count it on your fingers."),
        Pattern(
            "tens", .round, count: 100, example: "000042", shapes: ["0000??"],
            meaning: "four zeros, then two digits", cheer: "Barely any miles on the clock."),
        Pattern("pi", .maths, example: "314159", meaning: "pi, 3.14159", cheer: "What goes around comes around."),
        Pattern("e", .maths, example: "271828", meaning: "Euler's number, 2.71828", cheer: "It came naturally."),
        Pattern(
            "phi", .maths, example: "161803", meaning: "the golden ratio, 1.61803", cheer: "Perfectly proportioned."),
        Pattern(
            "root-two", .maths, example: "141421", meaning: "the square root of 2, 1.41421",
            cheer: "Do not tell the Pythagoreans."),
        Pattern(
            "apery", .maths, example: "120206", meaning: "Apéry's constant, 1.20206",
            cheer: "Irrational, and proven so."),
        Pattern(
            "euler-gamma", .maths, example: "057722", meaning: "the Euler-Mascheroni constant, 0.57722",
            cheer: "Nobody knows if it is rational. Your joy is."),
        Pattern(
            "light-speed", .physics, count: 2, example: "299792", shapes: ["299792", "299108"],
            meaning: "the speed of light, 299,792 km/s or 2.99 × 10⁸ m/s", cheer: "No code travels faster."),
        Pattern(
            "planck", .physics, example: "661034", meaning: "the Planck constant, 6.6 × 10⁻³⁴ J s",
            cheer: "One quantum of luck."),
        Pattern(
            "avogadro", .physics, example: "601023", meaning: "the Avogadro constant, 6.0 × 10²³ per mole",
            cheer: "There is a mole in your vault."),
        Pattern(
            "gravity", .physics, example: "671011", meaning: "the gravitational constant, 6.7 × 10⁻¹¹ m³/(kg s²)",
            cheer: "Universally attractive."),
        Pattern(
            "boltzmann", .physics, example: "141023", meaning: "the Boltzmann constant, 1.4 × 10⁻²³ J/K",
            cheer: "Order, out of all that entropy."),
        Pattern(
            "charge", .physics, example: "161019", meaning: "the elementary charge, 1.6 × 10⁻¹⁹ C",
            cheer: "Elementary, and free of charge."),
        Pattern(
            "fine-structure", .physics, example: "000723", meaning: "the fine-structure constant, about 1/137",
            cheer: "A very fine structure indeed."),
        Pattern(
            "permittivity", .physics, example: "891012", meaning: "the permittivity of free space, 8.9 × 10⁻¹² F/m",
            cheer: "Even the vacuum permits a smile."),
    ]

    /// A code that ends in the day on which it starts. No digits match it by themselves, so it has no masks.
    package static let calendar: Pattern = Pattern(
        "calendar", .calendar, count: 100, example: "581227", shapes: [],
        meaning: "the day's date at the end, month first",
        cheer: "One for the diary. There is a card for every day of the year.")

    private static func runs(of length: Int, in digits: String) -> [String] {
        (0...digits.count - length).map { String(digits.dropFirst($0).prefix(length)) }
    }
}
