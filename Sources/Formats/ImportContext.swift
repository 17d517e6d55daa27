/// What the formats that other programs open need, besides the file and its password.
package struct ImportContext {
    let environment: [String: String]
    let keyFile: String?
    /// Whether the password can be had without asking anyone.
    package let isPasswordInFile: Bool

    package init(environment: [String: String] = [:], keyFile: String? = nil, isPasswordInFile: Bool = false) {
        self.isPasswordInFile = isPasswordInFile
        self.environment = environment
        self.keyFile = keyFile
    }
}
