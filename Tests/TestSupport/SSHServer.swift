import Glibc
import Support

/// A real sshd on loopback, whose pam_google_authenticator refuses a used code. pam_wrapper keeps it out of /etc.
package final class SSHServer {
    /// What the server asks for.
    package enum Scheme: String, CaseIterable, Sendable { case keyAndCode, passwordAndCode, bothInOneField }

    package static let password: String = "hunter two"

    package let name: String
    /// The login as ssh names it.
    package let login: String
    private let home: Sandbox
    private let process: Subprocess

    /// Starts the server, and adds it to `~/ssh_config` and to the vault, as `SSH:NAME`.
    package init(
        _ name: String, in home: Sandbox, asking scheme: Scheme = .keyAndCode, period: Int = 2, jump: String = "none"
    ) throws {
        self.name = name
        self.home = home
        let user = try home.shell("id -un").output.trimmed
        login = "\(user)@\(name)"

        let folder = "\(home.path)/\(name)"
        let key = BinaryText.base32.text(randomBytes(20))
        let code = "auth required pam_google_authenticator.so secret=\(folder)/secret"
        let password = "auth required pam_exec.so quiet expose_authtok \(folder)/password"
        let stack: [String] =
            switch scheme {
            case .keyAndCode: [code]
            case .passwordAndCode: [password, code]
            case .bothInOneField: [code + " forward_pass", password]
            }
        let rest = ["account", "session"].map { "\($0) required pam_permit.so" }
        try home.write("\(name)/pam/sshd", (stack + rest).map { $0 + "\n" }.joined())
        try home.write("\(name)/password", "#!/bin/sh\n[ \"$(tr -d '\\0')\" = '\(Self.password)' ]\n")
        // The window is wide because a busy machine can take seconds over one login.
        try home.write(
            "\(name)/secret", "\(key)\n\" STEP_SIZE \(period)\n\" WINDOW_SIZE 61\n\" DISALLOW_REUSE\n\" TOTP_AUTH\n")
        try home.checkem("add", "-", input: "otpauth://totp/SSH:\(name)?secret=\(key)&period=\(period)")

        let port = try Self.freePort()
        try home.write(
            "\(name)/config",
            """
            ListenAddress 127.0.0.1:\(port)
            HostKey \(folder)/host
            AuthorizedKeysFile \(folder)/user.pub
            AuthenticationMethods \(scheme == .keyAndCode ? "publickey," : "")keyboard-interactive
            UsePAM yes
            PermitRootLogin yes
            StrictModes no
            PidFile none
            LogLevel VERBOSE
            Subsystem sftp internal-sftp

            """)
        try home.write(
            "ssh_config",
            home.text("ssh_config") + """
                Host \(name)
                HostName 127.0.0.1
                Port \(port)
                HostKeyAlias \(name)
                ProxyJump \(jump)
                IdentityFile \(folder)/user
                UserKnownHostsFile \(folder)/known
                KexAlgorithms curve25519-sha256

                """)
        try home.shell(
            """
            cd \(name); chmod +x password; [ $UID != 0 ] || mkdir -p /run/sshd
            for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done
            echo \(name) "$(cat host.pub)" >known
            """)

        var environment = home.environment
        environment["LD_PRELOAD"] = "libpam_wrapper.so " + (environment["LD_PRELOAD"] ?? "")
        environment["PAM_WRAPPER"] = "1"
        environment["PAM_WRAPPER_SERVICE_DIR"] = folder + "/pam"
        process = try Subprocess(
            "/bin/sh", arguments: ["-c", "exec /usr/sbin/sshd -D -f \(folder)/config -E \(folder)/log"],
            environment: environment, descriptors: [nil, nil, nil], detached: true)
        try eventually("sshd listened: \(log)") { log.contains(text: "Server listening") }
    }

    deinit {
        kill(process.id, SIGTERM)
        _ = try? process.wait()
    }

    package var log: String { home.text("\(name)/log") }

    package var loginCount: Int { count(of: "Accepted keyboard-interactive") }
    package var failureCount: Int { count(of: "Failed keyboard-interactive") }

    @discardableResult
    package func link() throws -> SSHServer {
        try home.checkem("edit", "SSH:\(name)", "--ssh", login)
        return self
    }

    private func count(of text: String) -> Int { log.components(separatedBy: "\n").count { $0.contains(text: text) } }

    private static func freePort() throws -> Int {
        let probe = Descriptor(owning: socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0))
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutableBytes(of: &address) { bytes in
            let pointer = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
            return bind(probe.number, pointer, size) == 0 && getsockname(probe.number, pointer, &size) == 0
        }
        guard isBound else { throw Failure("there is no free port") }
        return Int(address.sin_port.bigEndian)
    }
}
