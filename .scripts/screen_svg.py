"""Draws what `tmux capture-pane -e` prints as SVG."""

import html
import re
import unicodedata

CELL_WIDTH, LINE_HEIGHT, MARGIN = 9, 18, 18
DARK = {"text": "#dcdfe4", "page": "#1b1d23"}
LIGHT = {"text": "#24292f", "page": "#ffffff"}

# Blocks and frames are shapes, since a font leaves gaps between them. Each block has its top, height and opacity.
BLOCKS = {"█": (0, 1, 1), "▀": (0, 0.5, 1), "▄": (0.5, 0.5, 1), "░": (0, 1, 0.25)}
# The sides of a cell that each piece of a frame reaches: left, right, up and down.
FRAMES = {
    piece: sides
    for pieces, sides in [("─═━", "lr"), ("│║┃", "ud"), ("╭┌╔┏", "rd"), ("╮┐╗┓", "ld"), ("╰└╚┗", "ru"), ("╯┘╝┛", "lu")]
    for piece in pieces
}
HEAVY = "═║╔╗╚╝━┃┏┓┗┛"
TOKEN = re.compile(r"\x1b\[([\d;]*)m|(([█▀▄░─═━])\3*|[!-~]+(?: [!-~]+)*|[^\x1b])")


def colour(number: int) -> str:
    if number >= 232:
        return "#" + f"{8 + 10 * (number - 232):02x}" * 3
    levels = [0, 95, 135, 175, 215, 255]
    return "#" + "".join(f"{levels[(number - 16) // step % 6]:02x}" for step in (36, 6, 1))


def restyle(style: dict[str, str], codes: str, theme: dict[str, str]) -> None:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        if code == "0":
            style.clear()
        elif ";" in code:
            style["color" if code[0] == "3" else "back"] = colour(int(code[5:]))
        elif code in ("39", "49"):
            style.pop("color" if code == "39" else "back", None)
        elif code == "7":
            style.update(color=theme["page"], back=theme["text"])
        elif code in ("1", "2"):
            style.update({"font-weight": "bold"} if code == "1" else {"opacity": ".6"})


def shape(text: str, x: int, y: int, width: int, look: str) -> str:
    if text[0] in BLOCKS:
        top, height, opacity = BLOCKS[text[0]]
        box = f'x="{x}" y="{y + top * LINE_HEIGHT:g}" width="{width}" height="{height * LINE_HEIGHT:g}"'
        return f'<rect {box}{look} fill-opacity="{opacity}"/>'
    if text[0] in FRAMES:
        middle_x, middle_y = x + width / 2, y + LINE_HEIGHT / 2
        ends = {"l": (x, middle_y), "r": (x + width, middle_y), "u": (middle_x, y), "d": (middle_x, y + LINE_HEIGHT)}
        first, last = (ends[side] for side in FRAMES[text[0]])
        points = " ".join(f"{across:g},{down:g}" for across, down in (first, (middle_x, middle_y), last))
        return f'<polyline points="{points}"{look} stroke-width="{3 if text[0] in HEAVY else 1}"/>'
    return "" if text == " " else f'<text x="{x}" y="{y + 14}"{look}>{html.escape(text)}</text>'


def rows(screen: str, theme: dict[str, str]) -> list[str]:
    """The shapes of each row."""
    drawn, style = [], {}
    for row, line in enumerate(screen.split("\n")):
        x, y, shapes = MARGIN, MARGIN + row * LINE_HEIGHT, ""
        for codes, text, _ in TOKEN.findall(line):
            if not text:
                restyle(style, codes, theme)
                continue
            width = CELL_WIDTH * sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in text)
            if "back" in style:
                shapes += shape("█", x, y, width, f' color="{style["back"]}"')
            look = "".join(f' {name}="{value}"' for name, value in style.items() if name != "back")
            shapes += shape(text, x, y, width, look)
            x += width
        drawn.append(shapes)
    return drawn


def page(shapes: list[str], columns: int, row_count: int, theme: dict[str, str]) -> str:
    size = f'width="{columns * CELL_WIDTH + 2 * MARGIN}" height="{row_count * LINE_HEIGHT + 2 * MARGIN}"'
    font = f'font-family="DejaVu Sans Mono, Menlo, monospace" font-size="15" color="{theme["text"]}"'
    rules = "text,rect{fill:currentColor}g rect{shape-rendering:crispEdges}polyline{fill:none;stroke:currentColor}"
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>\n<style>{rules}</style>'
    return "\n".join([head, f'<rect {size} rx="8" color="{theme["page"]}"/>', *filter(None, shapes), "</svg>\n"])
