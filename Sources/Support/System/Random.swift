/// Bytes from the kernel's random number generator.
package func randomBytes(_ count: Int) -> [UInt8] {
    let words = stride(from: 0, to: count, by: 8).map { _ in UInt64.random(in: .min ... .max) }
    return words.withUnsafeBytes { Array($0.prefix(count)) }
}
