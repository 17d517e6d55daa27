import Accounts
import Support
import Testing

struct KeyTextTests {
    private func key(_ text: KeyText, type: String? = nil) throws -> String {
        var draft = AccountDraft(secret: text)
        draft.type = type
        return BinaryText.base32.text(try draft.validated().generator.secret)
    }

    @Test(arguments: [
        "JBSWY3DPEHPK3PXP", "jbsw y3dp ehpk 3pxp", "JBSW-Y3DP-EHPK-3PXP", "Jbswy3dpehpk3pxp", "Jbsw Y3dp Ehpk 3pxp",
        "JBSWY3DP\u{A0}EHPK3PXP====", "JBSW\u{200B}Y3DPEHPK\u{AD}3PXP\u{200E}", "JBSWY3DP EHPK 3PXP",
        "jbs wy3 dpe hpk 3px p", "JbSwY3DpEhPk3PxP", "jbsw–y3dp–ehpk–3pxp", "jbsw y3dp\nehpk 3pxp",
    ])
    func layoutAndCaseChangeNothing(text: String) throws {
        #expect(try key(.loose(text)) == "JBSWY3DPEHPK3PXP")
    }

    @Test(arguments: [
        "Your secret key is JBSWY3DPEHPK3PXP", "YOUR KEY IS JBSWY3DPEHPK3PXP", "JBSWY3DPEHPK3PXP ada",
        "key jbsw y3dp ehpk 3pxp", "your code jbsw y3dp ehpk 3pxp", "jbsw y3dp ehpk 3pxp ok", "JBSWY3DPEHPK3PXPCopy",
        "SecretJBSWY3DPEHPK3PXP", "jbswy3dpehpk3pxpcopy", "JBSWY3DPEHPK3PXP GEZDGNBVGY3TQOJQ",
        "2FA key JBSWY3DPEHPK3PXP", "ask the help desk", "jbsw y3dp ehpk 3pxp\ncopy",
        "FernJBSWY3DPEHPK3PXP",
    ])
    func wordsBesideAKeyAreRefused(text: String) {
        #expect(throws: AccountError.textBesideSecret) { try key(.loose(text)) }
    }

    @Test(arguments: [
        (KeyText.base32("key=JBSWY3DP"), AccountError.secretNotBase32(position: 4)),
        (.loose("Key: JBSWY3DPEHPK3PXP"), .secretNotBase32(position: 4)),
        (.loose("JBSWY3DPEHPK…"), .secretNotBase32(position: 13)),
        (.loose("5e6e619f8ddd616ea9139390"), .secretIsHex), (.loose("deadbeef2345deadbeef"), .secretIsHex),
        (.loose("rOwqKzqhb4j96kaPZVvkrY4wKh0="), .secretIsBase64), (.loose("CorrectHorseBattery"), .secretIsBase64),
        (.base32("MossyBanksGrowFernsInTheSun"), .secretIsBase64), (.loose("234 567"), .secretIsNumber),
        (.base32("undefined"), .secretIsPlaceholder), (.hex("abc"), .secretNotHex), (.hex("JBSW"), .secretNotHex),
    ])
    func whatIsNotBase32IsNamed(text: KeyText, error: AccountError) {
        #expect(throws: error) { try key(text) }
    }

    @Test(arguments: ["48656c6c6f21deadbeef", "0x48656C6C6F21DEADBEEF", "48:65:6c:6c:6f:21:de:ad:be:ef"])
    func hexIsReadWhenDeclared(text: String) throws {
        #expect(try key(KeyText.loose(text).asHex) == "JBSWY3DPEHPK3PXP")
    }

    @Test(arguments: ["MossyBanksGrowFernsInTheSuk", "++ss/BanksGr0wFernsInTheSuk="])
    func aSteamKeyMayBeBase64(text: String) throws {
        let wanted = BinaryText.base32.text(try #require(BinaryText.base64.bytes(text)))
        #expect(try key(.loose(text), type: "steam") == wanted)
        #expect(try key(.loose(wanted), type: "steam") == wanted)
    }
}
