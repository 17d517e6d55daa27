import Synchronization

/// A value that is worked out when it is first wanted, and then shared by every copy of its owner.
final class Lazy<Value: Sendable>: Sendable {
    private let make: @Sendable () -> Value
    private let made: Mutex<Value?> = Mutex(nil)

    init(_ make: @escaping @Sendable () -> Value) { self.make = make }

    var value: Value {
        made.withLock { made in
            let value = made ?? make()
            made = value
            return value
        }
    }
}

/// Remembers a value that follows from its owner's other properties, and so takes no part in comparing owners.
final class Memo<Value: Sendable>: Sendable, Equatable {
    private let made: Mutex<Value?> = Mutex(nil)

    func value(_ make: () -> Value) -> Value {
        if let value = made.withLock({ $0 }) { return value }
        let value = make()
        made.withLock { $0 = value }
        return value
    }

    static func == (left: Memo, right: Memo) -> Bool { true }
}
