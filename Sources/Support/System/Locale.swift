import Glibc

/// Runs `body` with this thread's C library reading text as UTF-8, whatever the user's locale.
package func withUTF8Locale<Value>(_ body: () throws -> Value) rethrows -> Value {
    guard let locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nil) else { return try body() }
    let earlier = uselocale(locale)
    defer {
        uselocale(earlier)
        freelocale(locale)
    }
    return try body()
}
