import Game

/// The collection as the vault stores it: a JSON object of collected GETs by id.
///
/// It only grows, so it is not decrypted until something looks at it, and not parsed unless it differs from another.
struct StoredFinds: Mergeable, Sendable {
    private let makeText: @Sendable () -> SecretBytes
    private let members: Lazy<[String: JSON]>

    init(_ members: [String: JSON] = [:]) {
        makeText = { JSON.object(members).bytes }
        self.members = Lazy { members }
    }

    init(decrypting text: @escaping @Sendable () -> SecretBytes) {
        makeText = text
        members = Lazy { (try? JSON(parsing: text()))?.object ?? [:] }
    }

    /// The collection as JSON text. Equal collections have equal text, since JSON is written with sorted keys.
    var text: SecretBytes { makeText() }

    subscript(id: String) -> JSON? { members.value[id] }

    /// The collected GETs, oldest first, each under the account that its record now belongs to.
    func finds(of accounts: [String: Entry]) -> [Find] {
        let finds = members.value.values.compactMap { StoredFind(json: $0)?.find(among: accounts) }
        // Moving whole finds about takes several times as long.
        let starts = finds.map(\.code.start)
        let labels = finds.map(\.account)
        return finds.indices.sorted { (starts[$0], labels[$0]) < (starts[$1], labels[$1]) }.map { finds[$0] }
    }

    static func == (left: StoredFinds, right: StoredFinds) -> Bool {
        left.members === right.members || left.text == right.text
    }

    /// Merges each GET member by member, so that one which was wild on one machine and collected on another stays wild.
    func merged(with other: StoredFinds) -> StoredFinds {
        guard self != other else { return self }
        let merged = members.value.merging(other.members.value) { ours, theirs in
            guard ours != theirs, let known = ours.object, let news = theirs.object else {
                return ours.merged(with: theirs)
            }
            return .object(known.merged(with: news))
        }
        return merged == members.value ? self : StoredFinds(merged)
    }
}

/// One collected GET, as it is stored.
struct StoredFind: Mapped {
    static let empty: StoredFind = StoredFind()

    private var accountID: String?
    /// The account's label at the time, which serves once the account has gone.
    private var label: String = ""
    private var code: String?
    private var start: Moment?
    private var end: Moment?
    private var pattern: String?
    private(set) var isWild: Bool = false
    private var isDayCard: Bool = false
    private var wasLastSecond: Bool = false

    mutating func map(with json: inout RecordMapping) {
        json.map(&accountID, .string("id"))
        json.map(&label, .string("account"))
        json.map(&code, .string("code"))
        json.map(&start, .moment("start"))
        json.map(&end, .moment("end"))
        json.map(&pattern, .string("pattern"))
        json.map(&isWild, .mark("wild"))
        json.map(&isDayCard, .mark("calendar"))
        json.map(&wasLastSecond, .mark("lastSecond"))
    }

    /// The GET, or nil if a part is missing. `accounts` are the present ones, by the id of any of their keys.
    func find(among accounts: [String: Entry]) -> Find? {
        guard let accountID, let code, let pattern, let start, let end, start <= end else { return nil }
        let entry = accounts[accountID]
        var find = Find(
            accountID: entry?.id ?? accountID, account: entry?.label.text ?? label,
            code: TimedCode(text: code.sanitized, span: start..<end), pattern: pattern.sanitized)
        find.isWild = isWild
        find.isDayCard = isDayCard
        find.wasLastSecond = wasLastSecond
        return find
    }
}

extension StoredFind {
    init(_ find: Find) {
        self.init(
            accountID: find.accountID, label: find.account, code: find.code.text, start: find.code.start,
            end: find.code.end, pattern: find.pattern, isWild: find.isWild, isDayCard: find.isDayCard,
            wasLastSecond: find.wasLastSecond)
    }
}
