import Glibc

/// A named pipe that carries no data. Opening and closing its far end wakes every process that waits on it.
package struct Doorbell {
    package let path: String

    package init(path: String) { self.path = path }

    package func install() { mkfifo(path, 0o600) }

    package func ring() {
        let number = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC | O_NOFOLLOW)
        if number >= 0 { close(number) }
    }
}
