import COnDemand

extension Failure {
    /// The error for a missing libdbus, or nil if it is there. Without it the agent is silent, so commands say why.
    package static var missingBusLibrary: Failure? {
        var dbus = ck_dbus()
        guard !ck_load_dbus(&dbus) else { return nil }
        return Failure("notifications and lock-with-screen need libdbus", remedy: "install the libdbus-1-3 package")
    }
}

/// A D-Bus connection that blocks only briefly, to connect, so that a hung desktop cannot hang the agent.
final class Bus {
    /// An argument of a D-Bus message.
    enum Value {
        case string(String)
        case unsigned(UInt32)
        case signed(Int32)
        case strings([String])
        case emptyDictionary
    }

    static let daemon: String = "org.freedesktop.DBus"

    let address: String
    private let dbus: ck_dbus
    private let connection: OpaquePointer

    init?(address: String) {
        var dbus = ck_dbus()
        guard ck_load_dbus(&dbus), let connection = dbus.connection_open_private(address, nil) else { return nil }

        self.address = address
        self.dbus = dbus
        self.connection = connection
        dbus.connection_set_exit_on_disconnect(connection, 0)
        dbus.connection_set_max_message_size(connection, 1 << 16)
        awaitHandshake()
        call(Self.daemon, "Hello", [])
    }

    deinit {
        dbus.connection_close(connection)
        dbus.connection_unref(connection)
    }

    var isConnected: Bool { dbus.connection_get_is_connected(connection) != 0 }

    /// Whether the bus has stopped taking what we send.
    var isClogged: Bool { dbus.connection_get_outgoing_size(connection) > (1 << 16) }

    var interest: Poll.Interest? {
        var number: Int32 = -1
        guard dbus.connection_get_socket(connection, &number) != 0 else { return nil }
        let wantsToWrite =
            dbus.connection_get_is_authenticated(connection) != 0
            && dbus.connection_has_messages_to_send(connection) != 0
        return Poll.Interest(Descriptor(borrowing: number), toWrite: wantsToWrite)
    }

    /// Calls a method of a service whose path follows its name, as does its interface by default. Returns the serial.
    ///
    /// `destination` names one connection, where a later owner of the service's name must not get the call.
    @discardableResult
    func call(
        _ service: String, _ method: String, _ arguments: [Value], interface: String? = nil, destination: String? = nil,
        startsService: Bool = true
    ) -> UInt32 {
        let path = "/" + service.replacingOccurrences(of: ".", with: "/")
        guard let message = dbus.message_new_method_call(destination ?? service, path, interface ?? service, method)
        else { return 0 }
        defer { dbus.message_unref(message) }

        dbus.message_set_auto_start(message, startsService ? 1 : 0)

        var cursor = DBusMessageIter()
        dbus.message_iter_init_append(message, &cursor)
        for argument in arguments { append(argument, to: &cursor) }

        var serial: UInt32 = 0
        _ = dbus.connection_send(connection, message, &serial)
        exchange()
        return serial
    }

    /// The messages that have arrived since the last call.
    func receive() -> [Message] {
        exchange()

        var messages: [Message] = []
        while let message = dbus.connection_pop_message(connection) {
            messages.append(Message(message, using: dbus))
            dbus.message_unref(message)
        }
        return messages
    }

    /// Waits briefly for the handshake.
    /// `interest` cannot tell when libdbus has a line of it to write, so libdbus does the waiting itself.
    private func awaitHandshake() {
        let deadline = Deadline(in: .milliseconds(500))
        while isConnected, dbus.connection_get_is_authenticated(connection) == 0, !deadline.hasPassed {
            _ = dbus.connection_read_write(connection, 50)
        }
    }

    /// Reads and writes without blocking, several times: libdbus takes one step of its handshake for each call, and a
    /// reply can call for two in a row.
    private func exchange() {
        for _ in 0..<4 { _ = dbus.connection_read_write(connection, 0) }
    }

    private func append(_ value: Value, to cursor: inout DBusMessageIter) {
        switch value {
        case .string(let text):
            // libdbus aborts on a NUL or invalid text.
            text.sanitized.withCString {
                _ = withUnsafePointer(to: $0) { dbus.message_iter_append_basic(&cursor, typeCode("s"), $0) }
            }
        case .unsigned(var number): _ = dbus.message_iter_append_basic(&cursor, typeCode("u"), &number)
        case .signed(var number): _ = dbus.message_iter_append_basic(&cursor, typeCode("i"), &number)
        case .strings(let texts): appendArray(of: "s", texts.map(Value.string), to: &cursor)
        case .emptyDictionary: appendArray(of: "{sv}", [], to: &cursor)
        }
    }

    private func appendArray(of signature: String, _ values: [Value], to cursor: inout DBusMessageIter) {
        var inner = DBusMessageIter()
        guard dbus.message_iter_open_container(&cursor, typeCode("a"), signature, &inner) != 0 else { return }
        for value in values { append(value, to: &inner) }
        _ = dbus.message_iter_close_container(&cursor, &inner)
    }

}

/// D-Bus's number for the type that has this letter in a signature.
func typeCode(_ letter: Unicode.Scalar) -> Int32 { Int32(letter.value) }
