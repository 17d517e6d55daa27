"""Usage: typist.py pick | shell

Types into the real program on a pseudo-terminal of 80 x 24, and times each key until the end of the frame that it causes.
It prints the median of the slowest key in milliseconds. For the shell, Tab follows, and then how often it woke in 5 idle seconds.
"""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import sys
import termios
import time

UP, DOWN, PAGE_DOWN, CONTROL_R, CONTROL_G, CONTROL_U, BACKSPACE = "\x1b[A", "\x1b[B", "\x1b[6~", "\x12", "\x07", "\x15", "\x7f"


class Program:
    def __init__(self, words, frame_end):
        self.frame_end = re.compile(frame_end)
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
            os.execvpe("checkem", ["checkem", *words], os.environ | {"TERM": "xterm-256color"})
        self.read_until(self.frame_end)

    def read_until(self, pattern):
        shown = b""
        while not re.search(pattern, shown):
            shown += os.read(self.terminal, 65536)

    def press(self, key):
        # A countdown draws frames of its own.
        while select.select([self.terminal], [], [], 0.002)[0]:
            os.read(self.terminal, 65536)

        start = time.perf_counter()
        os.write(self.terminal, key.encode())
        self.read_until(self.frame_end)
        return (time.perf_counter() - start) * 1000

    def medians(self, keys):
        rounds = [[self.press(key) for key in keys] for _ in range(21)]
        return list(zip(keys, map(statistics.median, zip(*rounds))))

    def run(self, line):
        os.write(self.terminal, line.encode() + b"\r")
        self.read_until(rb"\?2004h(?s:.*)checkem> ")

    def wake_ups(self):
        with open(f"/proc/{self.process}/status") as status:
            return int(re.search(r"\nvoluntary_ctxt_switches:\s*(\d+)", status.read())[1])

    def end(self, keys):
        os.write(self.terminal, keys.encode())
        os.waitpid(self.process, 0)


def measure_picker():
    picker = Program(["pick", "--print"], rb"Esc cancel")
    print(max(cost for _, cost in picker.medians([*"site 1a9z", *[BACKSPACE] * 4, DOWN, PAGE_DOWN, CONTROL_U])))
    picker.end("\x1b")


def measure_shell():
    shell = Program(["shell"], rb"\r\x1b\[\d+C\Z")
    for number in range(1000):
        shell.run(f"check {100000 + number} --json")

    keys = [*"site 19", "\t", "\t", CONTROL_U, *"check 1005", UP, UP, CONTROL_U, CONTROL_R, *"c 07", CONTROL_R, CONTROL_G]
    keys += [*"copy ", "\t", PAGE_DOWN, CONTROL_U, *"copy sit", "\t", CONTROL_U, *"no such thing at all", CONTROL_U]
    costs = shell.medians(keys)
    print(max(cost for key, cost in costs if key != "\t"))
    print(max(cost for key, cost in costs if key == "\t"))

    shell.run("settings off all")
    shell.run("settings on pi")
    time.sleep(2)
    before = shell.wake_ups()
    time.sleep(5)
    print(shell.wake_ups() - before)
    shell.end("exit\r")


{"pick": measure_picker, "shell": measure_shell}[sys.argv[1]]()
