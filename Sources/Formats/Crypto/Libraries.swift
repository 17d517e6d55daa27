import COnDemand

extension ck_crypto {
    /// Loads libcrypto. The system's configuration is left out, since it may belong to another version than the
    /// portable archive has.
    static func load() throws(ImportError) -> ck_crypto {
        var libcrypto = ck_crypto()
        guard ck_load_crypto(&libcrypto), libcrypto.init_crypto(UInt64(OPENSSL_INIT_NO_LOAD_CONFIG), nil) == 1 else {
            throw .missingLibrary("libcrypto", package: "libssl3")
        }
        return libcrypto
    }
}

extension ck_argon2 {
    static func load() throws(ImportError) -> ck_argon2 {
        var libargon2 = ck_argon2()
        guard ck_load_argon2(&libargon2) else { throw .missingLibrary("libargon2", package: "libargon2-1") }
        return libargon2
    }
}
