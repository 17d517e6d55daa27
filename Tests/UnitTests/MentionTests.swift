import Accounts
import Testing

@testable import TestKit

struct MentionTests {
    private static let labels = [
        "Fern:ada@mail.com", "Token:ada", "Codeberg:ada", "Amazon Web Services:dev", "Amazon Web Services:prod",
        "SSH:db1", "Postgres:db1", "Vpn:bo", "Amazon:ada", "npmjs.com:ada", "GitHub:ada", "Bastion:ada", "Bastion:root",
        "Docker Hub:ada", "café-vpn",
    ]

    @Test(arguments: [
        ("npm publish --otp=", "npmjs.com:ada"), ("gh auth login", "GitHub:ada"),
        ("aws sts get-session-token --token-code ", "Amazon Web Services:dev"),
        ("aws --profile=prod sts get-session-token --token-code ", "Amazon Web Services:prod"),
        ("ssh root@bastion.example.com", "Bastion:root"), ("DOCKER login", "Docker Hub:ada"),
        ("sudo openconnect cafe-vpn", "café-vpn"), ("ssh \\\n  bastion", "Bastion:ada"),
        ("$ ssh bastion\n$ gh login\nVerification code:", "GitHub:ada"), ("Verification code: ", "Fern:ada@mail.com"),
        ("$ ssh root@bastion\n(root@bastion) Code:\n$ ssh db\n(ada@prod) Code:", "Amazon Web Services:prod"),
        ("$ ssh far\n(bo@db1.example) Code:", "SSH:db1"),
        ("ada@laptop:~$ curl example.com", "Fern:ada@mail.com"), ("", "Fern:ada@mail.com"),
    ])
    func theLikelyAccountComesFirstAndNoneIsLeftOut(text: String, first: String) throws {
        let entries = try Self.labels.map { Entry(id: $0, account: try Account(uri: uri($0))) }
        let ordered = Mentions(in: text).ordering(entries).map(\.id)

        #expect(ordered.first == first)
        #expect(ordered.sorted() == Self.labels.sorted())
    }
}
