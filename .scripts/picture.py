#!/usr/bin/env python3
"""Usage: picture.py CHECKEM OUTPUT.svg

Plays the demo with the real program in tmux, and then a GET in a bash prompt, in a throwaway home. Draws the screen.
"""

import base64
import hmac
import html
import os
import re
import subprocess
import sys
import tempfile
import time

COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 80, 9, 18, 18


def key_where(expression: str, moment: int) -> str:
    while True:
        key = os.urandom(20)
        digest = hmac.digest(key, (moment // 30).to_bytes(8, "big"), "sha1")
        value = int.from_bytes(digest[digest[-1] & 15 :][:4], "big") & 0x7FFFFFFF
        if re.search(expression, f"{value % 10**6:06}"):
            return base64.b32encode(key).decode()


def play(program: str, home: str) -> str:
    os.symlink(os.path.abspath(program), f"{home}/checkem")
    os.mkdir(f"{home}/run", 0o700)
    env = {"HOME": home, "XDG_RUNTIME_DIR": f"{home}/run", "PATH": f"{home}:/usr/bin:/bin", "LANG": "C.UTF-8"}

    def run(*words: str, text: str = "", **extra: str) -> str:
        return subprocess.run(words, input=text, env=env | extra, cwd=home, text=True, capture_output=True, check=True).stdout

    def tmux(*words: str) -> str:
        return run("tmux", "-u", "-S", "tmux", "-f", "/dev/null", *words)

    def enter(line: str) -> None:
        tmux("send-keys", line, "Enter")
        time.sleep(1)

    run("checkem", "init", CHECKEM_PASSPHRASE_COMMAND="echo demo")
    run("checkem", "list", CHECKEM_PASSPHRASE_COMMAND="echo demo")
    with open(f"{home}/rc", "w") as file:
        file.write("""PS1='\\w $ '; eval "$(checkem hook bash)"\n""")
    tmux("new", "-d", "-x", str(COLUMNS), "-y", "60", "bash --noprofile --rcfile rc")
    enter("checkem shell --demo")
    tmux("send-keys", "C-l")
    while "quads GET" not in tmux("capture-pane", "-p"):
        time.sleep(0.5)

    enter("collect")
    enter("collection")
    uri = f"otpauth://totp/Fastmail:ada?secret={key_where(r'^[1-6]7{5}', int(time.time()))}"
    run("checkem", "add", "-", text=uri, CHECKEM_PASSPHRASE_COMMAND="echo demo")
    time.sleep(1)
    enter("exit")
    screen = tmux("capture-pane", "-p", "-e")
    tmux("kill-server")
    run("checkem", "agent", "stop")
    return screen.rstrip()


def colour(number: int) -> str:
    levels = [0, 95, 135, 175, 215, 255]
    return "#" + "".join(f"{levels[(number - 16) // step % 6]:02x}" for step in (36, 6, 1))


def restyle(style: dict[str, str], codes: str) -> None:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        if code == "0":
            style.clear()
        elif ";" in code:
            style["fill" if code[0] == "3" else "back"] = colour(int(code[5:]))
        elif code in ("39", "49"):
            style.pop("fill" if code == "39" else "back", None)
        elif code in ("1", "2"):
            style.update({"font-weight": "bold"} if code == "1" else {"opacity": ".6"})


def draw(screen: str) -> str:
    lines, shapes, style = screen.split("\n"), [], {}
    for row, line in enumerate(lines):
        x, y = MARGIN, MARGIN + row * LINE_HEIGHT
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|(█+|░+|[^\x1b█░]+)", line):
            if not text:
                restyle(style, codes)
                continue
            box = f'x="{x}" y="{y + 1}" width="{len(text) * CELL_WIDTH}" height="{LINE_HEIGHT - 2}"'
            if "back" in style or text[0] in "█░":
                shapes.append(f'<rect {box} fill="{style.get("back") or style.get("fill", "#3a3d45")}"/>')
            look = "".join(f' {name}="{value}"' for name, value in style.items() if name != "back")
            # A symbol may come from another font, so each gets a place of its own.
            for word in re.finditer(r"[!-~]+|[^ █░]", text):
                place = f'x="{x + word.start() * CELL_WIDTH}" y="{y + 14}"'
                shapes.append(f"<text {place}{look}>{html.escape(word[0])}</text>")
            x += len(text) * CELL_WIDTH
    size = f'width="{COLUMNS * CELL_WIDTH + 2 * MARGIN}" height="{len(lines) * LINE_HEIGHT + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, monospace" font-size="15" fill="#dcdfe4"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>\n<rect {size} rx="8" fill="#1b1d23"/>'
    return "\n".join([head, *shapes, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        picture = draw(play(sys.argv[1], folder))
    with open(sys.argv[2], "w") as output:
        output.write(picture)
