"""Draws the kit's parts from the contracts that hold them.

.venv/bin/python tests/harness/architecture_picture.py
"""

from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parents[2]
PICTURE = ROOT / "docs" / "images" / "architecture.svg"
WIDTH, ROW, GAP, LABEL = 760, 24, 4, 110


def stacks():
    """The rows of each package that has a contract of layers, from the top down."""
    contracts = ConfigParser()
    contracts.read(ROOT / ".importlinter", "utf-8")
    return {
        it["containers"].strip(): [row.split(" | ") for row in it["layers"].strip().splitlines()]
        for it in contracts.values()
        if "containers" in it
    }


def box(x, y, width, height, fill, text):
    place = f'x="{x + width / 2:g}" y="{y + height / 2 + 5:g}"'
    size = f'x="{x:g}" y="{y}" width="{width:g}" height="{height}"'
    return f'<rect {size} rx="4" fill="{fill}"/><text {place}>{text}</text>'


def row_of(names, left, y, fill):
    width = (WIDTH - left) / len(names)
    return [box(left + n * width, y, width - GAP, ROW, fill, it) for n, it in enumerate(names)]


def drawn():
    found, shapes, y = stacks(), [], GAP
    for names in found["tilestep"]:
        if names[0] in ("_engine", "_check", "_unpromised"):
            continue
        inner = found.get(f"tilestep.{names[0]}", [])
        # A package of single files is one box.
        folder = ROOT / "python" / "tilestep" / names[0]
        rows = [it for it in inner if it != ["_internal"]] if any(folder.glob("*/*.py")) else []
        if not rows:
            shapes += row_of(names, GAP, y, "#f6d9a0")
            y += ROW + 2 * GAP
            continue
        for beside in names[1:]:
            shapes += row_of([beside], GAP, y, "#f6d9a0")
            y += ROW + 2 * GAP
        height = len(rows) * (ROW + GAP) - GAP
        shapes.append(box(GAP, y, LABEL - 2 * GAP, height, "#f6d9a0", names[0]))
        for row in rows:
            shapes += row_of(row, LABEL, y, "#d5e4f5")
            y += ROW + GAP
        y += GAP
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}"'
    style = 'font-family="sans-serif" font-size="14" text-anchor="middle">'
    return "\n".join([f"{head} {style}", box(0, 0, WIDTH, y, "white", ""), *shapes, "</svg>\n"])


if __name__ == "__main__":
    PICTURE.write_text(drawn(), "utf-8")
