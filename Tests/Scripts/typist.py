"""Usage: typist.py pick | shell | key

Types into the real program on a pseudo-terminal of 80 x 24, and times each key until the end of the frame that it causes.
It prints the median of the slowest key in milliseconds. For the shell, Tab follows, and then how often it woke in 5 idle seconds.
For the key of the hook, it prints the time to the picker in bash, zsh and fish, and then the time of a whole `oathtool`.
"""

import fcntl
import os
import pty
import re
import select
import shutil
import statistics
import struct
import sys
import termios
import time

UP = "\x1b[A"
DOWN = "\x1b[B"
PAGE_DOWN = "\x1b[6~"
CONTROL_G = "\x07"
CONTROL_O = "\x0f"
CONTROL_R = "\x12"
CONTROL_U = "\x15"
BACKSPACE = "\x7f"


class Program:
    def __init__(self, words, frame_end):
        self.frame_end = re.compile(frame_end)
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
            os.execvpe(words[0], words, os.environ | {"TERM": "xterm-256color"})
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
    picker = Program(["checkem", "pick", "--print"], rb"Esc cancel")
    print(max(cost for _, cost in picker.medians([*"site 1a9z", *[BACKSPACE] * 4, DOWN, PAGE_DOWN, CONTROL_U])))
    picker.end("\x1b")


def measure_shell():
    shell = Program(["checkem", "shell"], rb"\r\x1b\[\d+C\Z")
    for number in range(1000):
        shell.run(f"check {100000 + number} --json")

    keys = [*"site 19", "\t", "\t", CONTROL_U, *"check 1005", UP, UP, CONTROL_U, CONTROL_R, *"c 07", CONTROL_R, CONTROL_G]
    keys += [*"copy ", "\t", PAGE_DOWN, CONTROL_U, *"copy sit", "\t", CONTROL_U, *"no such thing at all", CONTROL_U]
    costs = shell.medians(keys)
    print(max(cost for key, cost in costs if key != "\t"))
    print(max(cost for key, cost in costs if key == "\t"))

    shell.run("settings off all calendar")
    shell.run("settings on pi")
    time.sleep(2)
    before = shell.wake_ups()
    time.sleep(5)
    print(shell.wake_ups() - before)
    shell.end("exit\r")


def time_key(shell):
    cost = shell.press(CONTROL_O)
    os.write(shell.terminal, b"\x03")
    time.sleep(0.05)
    return cost


def time_oathtool(path):
    start = time.perf_counter()
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    os.waitpid(os.posix_spawn(path, ["oathtool", "--totp", "3132333435363738"], os.environ, file_actions=quiet), 0)
    return (time.perf_counter() - start) * 1000


def measure_key():
    shells = []
    for words in [["bash", "--norc"], ["zsh", "-f"], ["fish", "--no-config"]]:
        hook = f"checkem hook {words[0]} --key ctrl-o"
        shell = Program(words, rb"[$#%>] ")
        os.write(shell.terminal, (f"{hook} | source\r" if words[0] == "fish" else f'eval "$({hook})"\r').encode())
        time.sleep(1)
        os.write(shell.terminal, b"npm publish --otp=")
        time.sleep(1)
        shell.frame_end = rb"Esc cancel"
        shells.append(shell)

    oathtool = shutil.which("oathtool")
    rounds = [[*map(time_key, shells), time_oathtool(oathtool)] for _ in range(101)]
    print(*map(statistics.median, zip(*rounds)), sep="\n")
    for shell in shells:
        shell.end(CONTROL_U + "exit\r")


{"pick": measure_picker, "shell": measure_shell, "key": measure_key}[sys.argv[1]]()
