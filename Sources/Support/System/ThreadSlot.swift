import Glibc

/// A place for one object, of which each thread has its own.
package struct ThreadSlot: Sendable {
    private var key: pthread_key_t = 0

    package init() { pthread_key_create(&key, nil) }

    package var object: AnyObject? {
        pthread_getspecific(key).map { Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Holds the object while `body` runs.
    package func holding<Value>(_ object: AnyObject, _ body: () -> Value) -> Value {
        pthread_setspecific(key, Unmanaged.passUnretained(object).toOpaque())
        defer { pthread_setspecific(key, nil) }
        return withExtendedLifetime(object, body)
    }
}
