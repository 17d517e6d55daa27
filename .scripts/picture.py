#!/usr/bin/env python3
"""Usage: picture.py CHECKEM OUTPUT.svg

Films the real program in tmux, in a throwaway home: a login to an sshd on loopback, and then a catch.
The accounts are made up, and one has a key that was searched for so that its code is 777777.
"""

import base64
import getpass
import hmac
import itertools
import os
import socket
import subprocess
import sys
import tempfile
import time

sys.dont_write_bytecode = True
import screen_svg  # noqa: E402

COLUMNS, ROWS, PERIOD = 66, 30, 30
SITES = ["GitHub", "Fastmail", "npm", "Cloudflare", "Codeberg", "Mastodon", "Fern Bank", "Tailscale"]
# How long the last screen stays, in seconds. The film starts there, so that a first glance sees the catch.
POSTER_TIME = 5


def new_key(code: str = "", step: int = 0) -> str:
    """A random key, or one that gives that code in that period."""
    while True:
        key = os.urandom(10)
        digest = hmac.digest(key, step.to_bytes(8, "big"), "sha1")
        number = int.from_bytes(digest[digest[19] & 15 :][:4], "big") & 0x7FFFFFFF
        if not code or number % 10**6 == int(code):
            return base64.b32encode(key).decode()


class Studio:
    def __init__(self, program: str, home: str) -> None:
        self.home = home
        self.frames: list[tuple[float, str]] = []
        os.symlink(os.path.abspath(program), f"{home}/checkem")
        os.mkdir(f"{home}/run", 0o700)
        self.env = {
            "HOME": home,
            "XDG_RUNTIME_DIR": f"{home}/run",
            "PATH": f"{home}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "DBUS_SYSTEM_BUS_ADDRESS": "none",
            "CHECKEM_PASSPHRASE_COMMAND": "echo a made-up passphrase",
        }

    def run(self, *words: str, text: str = "") -> str:
        options = {"env": self.env, "cwd": self.home, "text": True, "capture_output": True, "check": True}
        return subprocess.run(words, input=text, **options).stdout

    def write(self, name: str, text: str) -> None:
        with open(f"{self.home}/{name}", "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(text)

    def tmux(self, *words: str) -> str:
        return self.run("tmux", "-u", "-S", "tmux", "-f", "/dev/null", *words)

    def add(self, label: str, key: str) -> None:
        self.run("checkem", "add", "-", text=f"otpauth://totp/{label.replace(' ', '%20')}?secret={key}")

    def film(self, seconds: float) -> None:
        end = time.time() + seconds
        while time.time() < end:
            self.frames.append((time.time(), self.tmux("capture-pane", "-p", "-e")))

    def type(self, line: str, until: str) -> None:
        for letter in line:
            self.tmux("send-keys", "-l", letter)
            self.film(0.07)
        self.film(0.4)
        self.tmux("send-keys", "Enter")

        deadline = time.time() + 10
        while until not in self.frames[-1][1]:
            assert time.time() < deadline, self.frames[-1][1]
            self.film(0.01)

    def start_sshd(self, key: str) -> subprocess.Popen:
        """Starts `db1`, which wants an SSH key and a code. pam_wrapper keeps it out of /etc."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        for name in ("host", "user"):
            self.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name)

        home = self.home
        os.mkdir(f"{home}/pam")
        self.write("secret", f'{key}\n" DISALLOW_REUSE\n" TOTP_AUTH\n')
        rest = "account required pam_permit.so\nsession required pam_permit.so\n"
        self.write("pam/sshd", f"auth required pam_google_authenticator.so secret={home}/secret\n{rest}")
        self.write("known", "db1 " + self.run("cat", "host.pub"))
        client = f"Port {port}\nHostName 127.0.0.1\nHostKeyAlias db1\nIdentityFile {home}/user\n"
        self.write("ssh_config", client + f"UserKnownHostsFile {home}/known\n")
        server = f"ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/user.pub\n"
        rules = "AuthenticationMethods publickey,keyboard-interactive\nUsePAM yes\nPermitRootLogin yes\n"
        self.write("sshd_config", server + rules + "StrictModes no\nPidFile none\n")

        if os.getuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)
        pam = {"LD_PRELOAD": "libpam_wrapper.so", "PAM_WRAPPER": "1", "PAM_WRAPPER_SERVICE_DIR": f"{home}/pam"}
        return subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", f"{home}/sshd_config"], env=pam)


def play(studio: Studio) -> None:
    step = int(time.time()) // PERIOD + 2
    keys = {"Moss Cloud:ada": new_key("777777", step), "SSH:db1": new_key()}
    studio.run("checkem", "init", "--kdf-memory", "19")
    studio.run("checkem", "unlock")
    # Any other GET would get in the way.
    studio.run("checkem", "settings", "off", "all", "calendar")
    studio.run("checkem", "settings", "on", "sexts")
    for label, key in (keys | {f"{site}:ada": new_key() for site in SITES}).items():
        studio.add(label, key)
    studio.run("checkem", "edit", "db1", "--ssh", f"{getpass.getuser()}@db1")

    studio.write("rc", "PS1='~ $ '; alias ssh='ssh -F ~/ssh_config'; eval \"$(checkem hook bash --ssh)\"\n")
    sshd = studio.start_sshd(keys["SSH:db1"])
    try:
        # The GET starts while the first command is being typed.
        time.sleep(step * PERIOD - 2 - time.time())
        studio.tmux("new", "-d", "-x", str(COLUMNS), "-y", str(ROWS), "bash --noprofile --rcfile rc")
        studio.film(0.8)
        studio.type("ssh db1 echo Logged in.", until="GET until")
        studio.film(2)
        studio.type("checkem collect", until="That makes")
        studio.film(1)
    finally:
        sshd.terminate()
        studio.tmux("kill-server")
        studio.run("checkem", "agent", "stop")


def animate(frames: list[tuple[float, str]]) -> str:
    """Each row is drawn once, and shown for as long as it was on the screen."""
    start = frames[0][0] - POSTER_TIME
    length = frames[-1][0] - start
    shots = [(0.0, frames[-1][1])] + [((moment - start) / length, screen) for moment, screen in frames]
    drawn = [(share, set(screen_svg.rows(screen, screen_svg.DARK))) for share, screen in shots]

    shapes = []
    for row in sorted(set().union(*(rows for _, rows in drawn)) - {""}):
        states = [(share, "visible" if row in rows else "hidden") for share, rows in drawn]
        changes = [next(run) for _, run in itertools.groupby(states, key=lambda state: state[1])]
        times = ";".join(f"{share:.4f}" for share, _ in changes)
        values = ";".join(value for _, value in changes)
        timing = f'dur="{length:.1f}s" repeatCount="indefinite" calcMode="discrete"'
        motion = f'<animate attributeName="visibility" keyTimes="{times}" values="{values}" {timing}/>'
        shapes.append(f'<g visibility="{changes[0][1]}">{motion}{row}</g>')
    return screen_svg.page(shapes, COLUMNS, len(frames[-1][1].rstrip().split("\n")), screen_svg.DARK)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        studio = Studio(sys.argv[1], folder)
        play(studio)
    with open(sys.argv[2], "w") as output:
        output.write(animate(studio.frames))
