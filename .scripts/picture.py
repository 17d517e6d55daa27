#!/usr/bin/env python3
"""Usage: picture.py CHECKEM OUTPUT.svg

Plays the demo with the real program in tmux, in a throwaway home, and draws the screen.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
import time

COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 80, 9, 18, 18


def play(program: str, home: str) -> str:
    os.symlink(os.path.abspath(program), f"{home}/checkem")
    os.mkdir(f"{home}/run", 0o700)
    env = {"HOME": home, "XDG_RUNTIME_DIR": f"{home}/run", "PATH": f"{home}:/usr/bin:/bin", "LANG": "C.UTF-8"}

    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-S", f"{home}/tmux", "-f", "/dev/null", *words]
        return subprocess.run(command, env=env, cwd=home, text=True, capture_output=True, check=True).stdout

    def press(*keys: str) -> None:
        tmux("send-keys", *keys)
        time.sleep(1)

    def wait_for(text: str) -> None:
        while text not in tmux("capture-pane", "-p"):
            time.sleep(0.2)

    tmux("new", "-d", "-x", str(COLUMNS), "-y", "40", "checkem shell --demo")
    wait_for("checkem>")
    press("edit GitHub:ada --alias gh --group Personal", "Enter")
    press("edit codeberg --group Personal", "Enter")
    for account in ("fern", "moss", "fastmail"):
        press(f"edit {account} --group Work", "Enter")

    # The demo's first GET is on GitHub, and the others' come a period apart.
    wait_for("quads GET")
    press("C-l", "bank", "Enter")
    press("now git fast", "Enter")
    press("collect", "Enter")
    press("copy e", "Tab", "Tab", "Tab")
    screen = tmux("capture-pane", "-p", "-e")
    tmux("kill-server")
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
