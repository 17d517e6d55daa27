import Accounts
import COnDemand

/// The part of libcrypto that other apps' files need. It is most of the library, and a code needs none of it.
enum Libcrypto {
    static func load() throws(ImportError) -> ck_evp {
        var evp = ck_evp()
        guard ck_load_evp(&evp) else { throw .noLibcrypto }
        return evp
    }
}

extension ck_evp {
    /// The algorithm's `EVP_MD`.
    func digest(for algorithm: Algorithm) -> OpaquePointer? {
        switch algorithm {
        case .sha1: sha1()
        case .sha256: sha256()
        case .sha512: sha512()
        }
    }
}
