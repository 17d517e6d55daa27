import COnDemand

extension Bus {
    /// A signal or a reply from the bus.
    struct Message {
        let sender: String
        let path: String
        let member: String
        /// The serial of the call that this answers, or 0.
        let answers: UInt32
        let isError: Bool
        /// The first argument, if it is a 32-bit unsigned number or a truth value.
        private(set) var number: UInt32?
        /// The first argument, if it is a string.
        private(set) var text: String?
        /// The first argument, if it is a file descriptor.
        private(set) var descriptor: Descriptor?
        /// The truth values in the second argument, if it is a dictionary, as that of `PropertiesChanged` is.
        private(set) var flags: [String: Bool] = [:]

        init(_ message: OpaquePointer, using dbus: ck_dbus) {
            sender = dbus.message_get_sender(message).map { String(cString: $0) } ?? ""
            path = dbus.message_get_path(message).map { String(cString: $0) } ?? ""
            member = dbus.message_get_member(message).map { String(cString: $0) } ?? ""
            answers = dbus.message_get_reply_serial(message)
            isError = dbus.message_get_type(message) == DBUS_MESSAGE_TYPE_ERROR

            var arguments = ArgumentCursor(dbus: dbus)
            guard dbus.message_iter_init(message, &arguments.place) != 0 else { return }
            number = arguments.number()
            text = arguments.text()
            descriptor = arguments.descriptor()

            arguments.advance()
            flags = arguments.flags()
        }
    }
}

/// A place among a message's arguments. Each reader gives nothing for a value of another type.
private struct ArgumentCursor {
    let dbus: ck_dbus
    var place: DBusMessageIter = DBusMessageIter()

    mutating func advance() { _ = dbus.message_iter_next(&place) }

    mutating func number() -> UInt32? {
        guard isAt("u") || isAt("b") else { return nil }
        var number: UInt32 = 0
        dbus.message_iter_get_basic(&place, &number)
        return number
    }

    mutating func text() -> String? {
        var text: UnsafePointer<CChar>?
        if isAt("s") { dbus.message_iter_get_basic(&place, &text) }
        return text.map { String(cString: $0) }
    }

    mutating func descriptor() -> Descriptor? {
        var number: Int32 = -1
        if isAt("h") { dbus.message_iter_get_basic(&place, &number) }
        return number < 0 ? nil : Descriptor(owning: number)
    }

    mutating func flags() -> [String: Bool] {
        guard var entries = entering("a") else { return [:] }

        var flags: [String: Bool] = [:]
        while var entry = entries.entering("e") {
            let name = entry.text()
            entry.advance()
            if let name, var value = entry.entering("v") { flags[name] = value.number().map { $0 != 0 } }
            entries.advance()
        }
        return flags
    }

    private mutating func entering(_ container: Unicode.Scalar) -> ArgumentCursor? {
        guard isAt(container) else { return nil }
        var inner = ArgumentCursor(dbus: dbus)
        dbus.message_iter_recurse(&place, &inner.place)
        return inner
    }

    private mutating func isAt(_ letter: Unicode.Scalar) -> Bool {
        dbus.message_iter_get_arg_type(&place) == typeCode(letter)
    }
}
