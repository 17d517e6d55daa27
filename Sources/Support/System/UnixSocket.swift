import CPlatform
import Glibc

/// Non-blocking stream sockets that only ever join two processes of the same user.
package enum UnixSocket {
    /// What starts the name of a socket that has no file, and so leaves nothing behind.
    package static let abstractMark: String = "@"
    /// The longest path that fits in a socket address, in bytes.
    private static let longestPath: Int = 107

    package static func listen(at path: String) throws(SystemError) -> Descriptor {
        let listener = try make(at: path, using: bind)
        if !path.hasPrefix(abstractMark) { try checked { chmod(path, 0o600) } }
        try checked { Glibc.listen(listener.number, SOMAXCONN) }
        return listener
    }

    package static func connect(to path: String) throws(SystemError) -> Descriptor {
        let connection = try make(at: path, using: Glibc.connect)
        guard isSameUser(connection) else { throw SystemError(code: EACCES) }
        return connection
    }

    /// The next waiting client, or nil if there is none or it belongs to another user.
    package static func accept(from listener: Descriptor) -> Descriptor? {
        guard let number = try? checked({ ck_accept(listener.number) }) else { return nil }
        let connection = Descriptor(owning: number)
        return isSameUser(connection) ? connection : nil
    }

    package static func isListening(_ descriptor: Descriptor) -> Bool {
        var answer = Int32(0)
        var size = socklen_t(4)
        return getsockopt(descriptor.number, SOL_SOCKET, SO_ACCEPTCONN, &answer, &size) == 0 && answer != 0
    }

    /// Tells the peer that the message is complete, leaving the way back open.
    package static func finishSending(on connection: Descriptor) { shutdown(connection.number, Int32(SHUT_WR)) }

    private static func isSameUser(_ connection: Descriptor) -> Bool {
        var user: uid_t = 0
        return ck_peer_user(connection.number, &user) == 0 && Int(user) == ThisProcess.user
    }

    private static func make(
        at path: String, using attach: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32
    ) throws(SystemError) -> Descriptor {
        // A folder that is too long is named through its descriptor.
        let folder = path.utf8.count > longestPath ? try POSIXCalls().open(path.folder, for: .folder) : nil
        defer { withExtendedLifetime(folder) {} }
        let shortPath = folder.map { "/proc/self/fd/\($0.number)/" + path.fileName } ?? path

        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: shortPath.utf8.prefix(longestPath)) }

        if path.hasPrefix(abstractMark) { address.sun_path.0 = 0 }

        let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        let connection = Descriptor(owning: try checked { socket(AF_UNIX, type, 0) })
        try checked {
            withUnsafeBytes(of: address) {
                attach(connection.number, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
            }
        }
        return connection
    }
}
