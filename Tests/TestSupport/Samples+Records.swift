import Support

extension Samples {
    /// Made-up files in the layouts of apps that have no reader of their own. Each holds the account of `uri`.
    package static let records: [(name: String, text: String)] = [
        (
            "2FAuth",
            #"{"app":"2fauth_v5","schema":1,"data":[{"otp_type":"totp","account":"ada","service":"Fern","icon":null,"secret":"KEY","digits":8,"algorithm":"sha256","period":60,"counter":null,"legacy_uri":"otpauth://totp/Old?secret=MFRGGZDFMZTWQ2LK"}]}"#
        ),
        (
            "the Authenticator extension",
            #"{"0f3a":{"account":"ada","issuer":"Fern","encrypted":false,"hash":"0f3a","index":0,"secret":"KEY","type":"totp","digits":8,"period":60,"algorithm":"SHA256"}}"#
        ),
        (
            "Enpass",
            #"{"folders":[],"items":[{"title":"Fern","trashed":0,"fields":[{"type":"username","label":"Login","value":"ada"},{"type":"password","label":"TOTP","value":"MFRGGZDFMZTWQ2LK"},{"type":"totp","deleted":1,"value":"ONSWG4TFORZWK3DG"},{"type":"totp","order":3,"value":"URI"}]},{"title":"Moss","fields":[{"type":"password","value":"pw"}]}]}"#
        ),
        (
            "Keeper's JSON",
            #"{"records":[{"title":"Fern","$type":"login","login":"ada","password":"pw","custom_fields":{"$oneTimeCode::1":"URI"},"folders":[{"folder":"Work"}]}]}"#
        ),
        (
            "Keeper's CSV",
            "Home,Moss,bo,pw,https://moss.test,,\nWork,Fern,ada,pw,https://fern.test,,,Door,12,TFC:Keeper,URI,Floor,3\n"
        ),
        (
            "RoboForm",
            "Name,Url,Login,Pwd,Note,Folder,RfFieldsV2\nFern,https://fern.test,ada,pw,,/Work,\"Password$,,,pwd,pw\",\"TOTP Key$,,,txt,URI\"\n"
        ),
        (
            "a Markdown table",
            "# Codes\n\n| Account | TOTP secret | Digits | Time interval | Algorithm |\n|---|:-:|---|---|---|\n| Fern:ada | KEY | 8 | 60 | SHA256 |\n"
        ),
        (
            "an aligned table",
            "Issuer   Name   Secret   Digits  Period  Algorithm\n-------\nFern     ada    KEY      8       60      SHA256\n"
        ),
        (
            "KeePass's names",
            "Title,User Name,TimeOtp-Secret-Base32,TimeOtp-Length,TimeOtp-Period,TimeOtp-Algorithm\nFern,ada,KEY,8,60,HMAC-SHA-256\n"
        ),
        (
            "a map of URIs",
            #"{"version":2,"sites":{"Fern:ada":"otpauth://totp/Fern:ada?secret=KEY&digits=8&period=60&algorithm=SHA256"}}"#
        ),
    ].map { name, text in
        let uri = "otpauth://totp/?secret=KEY&digits=8&period=60&algorithm=SHA256"
        return (name, text.replacingOccurrences(of: "URI", with: uri).replacingOccurrences(of: "KEY", with: key))
    }
}
