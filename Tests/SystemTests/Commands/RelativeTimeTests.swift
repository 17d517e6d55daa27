import TestSupport
import Testing

@testable import TestKit

struct RelativeTimeTests {
    @Test(arguments: [("+2m", "@1800000120"), ("-30s", "@1799999970"), ("+1.5h", "@1800005400"), ("-0", "@1800000000")])
    func aTimeCanBeCountedFromNow(relative: String, absolute: String) throws {
        let machine = try Machine(accounts: [uri("a")])

        for words in [["code", "a", "--json", "--at"], ["now", "--json", "--at"], ["next", "--json", "--from"]] {
            let outcome = try machine.run(words + [relative])
            #expect(outcome.status == 0)
            #expect(try outcome.output == machine.run(words + [absolute]).output)
        }
    }

    @Test(arguments: [("-100y", "out of range"), ("+2", "not a duration"), ("--2m", "not a duration")])
    func aBadOneIsAUsageError(text: String, cause: String) throws {
        #expect(try Machine(accounts: [uri("a")]).run("code", "a", "--at=" + text).failed(2, saying: cause))
    }
}
