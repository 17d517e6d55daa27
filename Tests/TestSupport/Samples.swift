/// Small made-up files in other apps' formats. Each holds `Fern:ada`, with the key 1234567890 and 8-digit SHA256 codes.
package enum Samples {
    package static let key: String = "GEZDGNBVGY3TQOJQ"
    package static let uri: String =
        "otpauth://totp/Fern:ada?secret=\(key)&issuer=Fern&algorithm=SHA256&digits=8&period=60"

    package static let uris: [String] = [
        uri, "otpauth://hotp/Caf%C3%A9+Bank%3Azo%C3%AB?secret=mfrg%20gzdf%3D&amp;counter=7&image=x", "steam://STEAMKEY",
        "otpauth://totp/a?secret=MFRGGZDF&encoder=steam",
    ]

    package static let aegisContent: String = """
        {"version":3,"groups":[{"uuid":"g","name":"Work"}],"entries":[{"type":"totp","name":"ada","issuer":"Fern",
        "note":"a note","groups":["g"],"info":{"secret":"\(key)","algo":"SHA256","digits":8,"period":60}}]}
        """
    package static let twoFASServices: String = """
        [{"name":"Fern","secret":"\(key.lowercased())","groupId":"g","order":{"position":0},
        "otp":{"account":"ada","digits":8,"period":60,"algorithm":"SHA256","tokenType":"TOTP","counter":null}}]
        """
    package static let ente: String =
        uri + "&codeDisplay=%7B%22trashed%22%3Afalse%2C%22tags%22%3A%5B%22Work%22%5D%2C%22note%22%3A%22a+note%22%7D\n"
    package static let andOTP: String = """
        [{"secret":"\(key)====","label":"Fern - Fern:ada","type":"TOTP","algorithm":"SHA256","digits":8,"period":60,"tags":["Work"]}]
        """
    package static let bitwarden: String = """
        {"encrypted":false,"folders":[{"id":"f","name":"Work"}],"items":[{"name":"A card"},
        {"name":"Fern","notes":"a note","folderId":"f","login":{"username":"ada","password":"hunter2","totp":"\(uri)"}}]}
        """
    package static let proton: String = """
        {"version":1,"entries":[{"id":"1","note":"a note","content":{"uri":"\(uri)","entry_type":"Totp","name":"ada"}}]}
        """
    package static let stratum: String = """
        {"Authenticators":[{"Type":2,"Issuer":"Fern","Username":"ada","Secret":"\(key)","Algorithm":1,"Digits":8,"Period":60}],
        "Categories":[{"Id":"c","Name":"Work"}],"AuthenticatorCategories":[{"CategoryId":"c","AuthenticatorSecret":"\(key)"}]}
        """
    package static let keePassXC: String = """
        "Group","Title","Username","Password","URL","Notes","TOTP","Icon"
        "Root/Work","Fern","ada","hunter2, ""quoted\"\"","","a note","\(uri)","0"
        "Root","No code","bob","hunter2","","two
        lines","","0"

        """

    package static let freeOTPPlus: String = """
        {"tokenOrder":[],"tokens":[{"type":"TOTP","issuerExt":"Fern","label":"ada","algo":"SHA256","digits":8,"period":60,
        "secret":[49,50,51,52,53,54,55,56,57,48]}]}
        """
    /// The XML of a KeePass database, around the given content of its root group.
    package static func keePass(_ content: String) -> String {
        """
        <?xml version="1.0" encoding="UTF-8" standalone="yes"?>
        <KeePassFile><Meta><RecycleBinEnabled>True</RecycleBinEnabled><RecycleBinUUID>\(keePassBinID)</RecycleBinUUID></Meta>
        <Root><Group><UUID>cm9vdHJvb3Ryb290cm9vdA==</UUID><Name>Root</Name>\(content)</Group></Root></KeePassFile>
        """
    }

    package static let keePassBinID: String = "YmluYmluYmluYmluYmluYg=="

    package static func keePassEntry(_ title: String, _ fields: [String: String], more: String = "") -> String {
        let all = fields.merging(["Title": title, "UserName": "ada", "Password": "hunter2"]) { given, _ in given }
        let strings = all.sorted { $0.key < $1.key }.map { name, value in
            "<String><Key>\(name)</Key><Value>\(value.split(separator: "&").joined(separator: "&amp;"))</Value></String>"
        }
        return "<Entry>\(strings.joined())\(more)</Entry>"
    }

    package static let raivo: String = """
        [{"secret":"\(key)","issuer":"Fern","account":"ada","kind":"TOTP","algorithm":"SHA256","digits":"8","timer":"60",
        "counter":"0","pinned":"false","iconType":"","iconValue":""}]
        """
    package static let onePassword: String = """
        {"accounts":[{"attrs":{"name":"Ada"},"vaults":[{"attrs":{"name":"Personal"},"items":[{"overview":{"title":"No code"}},
        {"state":"active","overview":{"title":"Fern","tags":["Work"]},"details":{"notesPlain":"a note","loginFields":[
        {"designation":"password","value":"hunter2"},{"designation":"username","value":"ada"}],
        "sections":[{"fields":[{"value":{"concealed":"hunter2"}},{"value":{"totp":"\(uri)"}}]}]}}]}]}]}
        """
    package static let protonPass: String = """
        {"version":"1.31.0","vaults":{"v":{"name":"Work","items":[{"state":1,"data":{"metadata":{"name":"Fern","note":"a note"},
        "extraFields":[{"type":"hidden","data":{"content":"hunter2"}}],
        "content":{"itemUsername":"ada","password":"hunter2","totpUri":"\(uri)"}}}]}}}
        """
    package static let exchangeAccount: String = """
        {"id":"a","collections":[{"title":"Work","items":[{"item":"i"}]}],"items":[{"id":"i","title":"Fern","credentials":[
        {"type":"basic-auth","username":{"value":"ada"},"password":{"value":"hunter2"}},{"type":"note","content":{"value":"a note"}},
        {"type":"totp","secret":"\(key)","period":60,"digits":8,"algorithm":"sha256"}]}]}
        """
    package static let dashlane: String =
        "username,username2,username3,title,password,note,url,category,otpUrl\nada,,,Fern,hunter2,a note,,Work,\(uri)\n"
    /// Unlike the others, it holds `Steam:ada`.
    package static let steamGuard: String =
        #"{"shared_secret":"MTIzNDU2Nzg5MA==","account_name":"ada","identity_secret":"hunter2","Session":{"SteamID":76561198000000000}}"#

    /// With whether the format carries the note "a note" and the group "Work".
    package static let plainFiles: [(app: String, text: String, hasNote: Bool, hasGroup: Bool)] = [
        ("URI list", "# a comment\n\(uri)\n", false, false),
        ("Aegis", #"{"version":1,"header":{"slots":null,"params":null},"db":\#(aegisContent)}"#, true, true),
        (
            "2FAS", #"{"schemaVersion":4,"groups":[{"id":"g","name":"Work"}],"services":\#(twoFASServices)}"#, false,
            true
        ),
        ("Ente", ente, true, true), ("andOTP", andOTP, false, true), ("Bitwarden", bitwarden, true, true),
        ("Proton", proton, true, false),
        ("Stratum", stratum, false, true), ("KeePassXC", keePassXC, true, true),
        ("FreeOTP+", freeOTPPlus, false, false),
        (
            "LastPass",
            """
            {"version":3,"folders":[{"id":1,"name":"Work"}],"accounts":[{"issuerName":"Fern","userName":"ada","secret":"\(key)",
            "algorithm":"SHA256","digits":8,"timeStep":60,"folderData":{"folderId":1}}]}
            """, false, true
        ),
        (
            "Bitwarden CSV",
            "folder,type,name,notes,login_password,login_totp\nWork,login,Fern,a note,hunter2,\(uri),surplus\n", true,
            true
        ),
        (
            "1Password", "Title,Url,Username,Password,OTPAuth,Tags,Notes\nFern,,ada,hunter2,\(uri),Work,a note\n", true,
            true
        ),
        (
            "Apple", "Title,URL,Username,Password,Notes,OTPAuth\nfern.test (ada),,ada,hunter2,a note,\(uri)\n", true,
            false
        ),
        (
            "KeePass XML",
            keePass("<Group><Name>Work</Name>\(keePassEntry("Fern", ["otp": uri, "Notes": "a note"]))</Group>"), true,
            true
        ),
        ("Raivo", raivo, false, false), ("1Password's export.data", onePassword, true, true),
        ("Proton Pass", protonPass, true, true), ("Dashlane", dashlane, true, true),
        (
            "Credential Exchange", #"{"version":{"major":1},"exporterRpId":"x.test","accounts":[\#(exchangeAccount)]}"#,
            true, true
        ),
        ("Credential Exchange, one account", exchangeAccount, true, true),
        ("cotp's URIs", #"{"items":["\#(uri)"]}"#, false, false),
        (
            "cotp",
            """
            {"version":2,"elements":[{"secret":"\(key)","issuer":"Fern","label":"ada","digits":8,"type":"TOTP",
            "algorithm":"SHA256","period":60,"counter":null,"pin":null}]}
            """, false, false
        ),
    ]

    /// Encrypted files that are sound as far as their ciphertext.
    package static let encryptedShells: [String] = [
        """
        {"header":{"slots":[{"type":1,"key":"00","key_params":{"nonce":"00","tag":"00"},"n":32768,"r":8,"p":1,"salt":"00"}],
        "params":{"nonce":"00","tag":"00"}},"db":"AAAA"}
        """,
        #"{"kdfParams":{"memLimit":65536,"opsLimit":1,"salt":"AAAAAAAAAAAAAAAAAAAAAA=="},"encryptedData":"AAAA","encryptionNonce":"AAAA"}"#,
        """
        {"encrypted":true,"passwordProtected":true,"salt":"s","kdfType":1,"kdfIterations":3,"kdfMemory":64,"kdfParallelism":4,
        "data":"2.AAAA|AAAA|AAAA"}
        """,
        #"{"schemaVersion":4,"services":[],"servicesEncrypted":"AAAA:AAAA:AAAA"}"#,
        #"{"version":1,"salt":"AAAA","content":"AAAA"}"#,
        "AUTHENTICATORPRO" + String(repeating: "x", count: 64),
    ]

    /// What is inside a vault, with fields and an entry from some later version.
    package static let vaultDocument: String = """
        {"clock":5,"future":{"a":1.5},"retiredKeys":["00"],"local":{"copy":"0011223344556677","written":9,"later":true},
        "settings":{"option.grace":[3,"10m"],"mask.leet":[4,"1337"],"enabled.pi":[2,false],"option.later":[1,[1]]},
        "collection":{"a@30":{"id":"a","account":"Fern:ada","code":"777777","start":30,"end":60,"pattern":"sexts"}},
        "accounts":{"a":{"origin":{"type":"hotp","secret":"\(key)","algorithm":"SHA1","digits":6,"label":{"issuer":"Fern","name":"ada"}},
        "fields":{"position":[1,4],"note":[1,"a note"],"icon":[1,"fern"]},"counter":3,"edits":{"x":1},"colour":"green"},
        "b":{"origin":{"type":"totp","secret":"\(key)","algorithm":"SHA3","digits":6,"period":30},"edits":{"x":2}},"c":"garbled"}}
        """
}
