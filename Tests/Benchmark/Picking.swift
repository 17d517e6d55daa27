import Support

/// Types into a real `pick` on a pseudo-terminal, and times each key until the end of the frame that it causes.
private let typist: String = #"""
    import fcntl, os, pty, statistics, struct, termios, time

    child, terminal = pty.fork()
    if child == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        os.execvpe("checkem", ["checkem", "pick", "--print"], os.environ | {"TERM": "xterm-256color"})

    def read_frame():
        shown = b""
        while b"Esc cancel" not in shown:
            shown += os.read(terminal, 65536)

    def press(key):
        start = time.perf_counter()
        os.write(terminal, key)
        read_frame()
        return (time.perf_counter() - start) * 1000

    read_frame()
    keys = [bytes([letter]) for letter in b"site 1a9z"] + [b"\x7f"] * 4 + [b"\x1b[B", b"\x1b[6~", b"\x15"]
    rounds = [[press(key) for key in keys] for _ in range(21)]
    os.write(terminal, b"\x1b")
    os.waitpid(child, 0)
    print(max(statistics.median(times) for times in zip(*rounds)))
    """#

func measurePicking(_ report: Report) throws {
    report.heading("`pick` with 1,000 accounts, at 80 x 24")
    let sandbox = try Sandbox.unlocked(accounts: 1000)
    try sandbox.write("typist.py", typist)

    report.figure(
        "from a key to its frame, for the slowest key", try sandbox.number(from: "python3 typist.py"), "ms", atMost: 16)
}
