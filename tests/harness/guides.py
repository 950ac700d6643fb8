"""Read from a guide the nodes that it tells the reader to add, and what to set on each.

A guide says that in a table with the heading below. A text of several lines is a `text` block that
begins with a comment such as `# Smith: Story Lines`.
"""

import re

from harness import CHECKOUT
from harness.examples import blocks_of

GUIDES = sorted((CHECKOUT / "docs/guides").glob("*.md"))
_TABLE = re.compile(r"^\| Node \| Name \| Set in the Inspector \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)
_ROW = re.compile(r"\| `(\w+)` \| (\w+) \|(.*)\|")
_LINES = re.compile(r"# (\w+): ([\w ]+)\n")


def nodes_of(page):
    """The type, name and settings of each row. A setting is its label, and a list of values."""
    nodes = []
    for row in "".join(_TABLE.findall(page.read_text(encoding="utf-8"))).splitlines():
        kind, name, said = _ROW.fullmatch(row).groups()
        settings = (it.partition(":") for it in said.split(";") if it.strip())
        settings = {label.strip(): re.findall("`([^`]*)`", rest) for label, _, rest in settings}
        nodes.append((kind, name, settings))
    for block in blocks_of(page):
        if block.language == "text" and (lines := _LINES.match(block.text)):
            [settings] = (settings for _, name, settings in nodes if name == lines[1])
            settings[lines[2]] = [block.text]
    return nodes


WITH_SCENES = [page for page in GUIDES if nodes_of(page)]
PLAYED = [*WITH_SCENES, CHECKOUT / "docs/guides/testing.md"]
"""The guides whose scripts and tests `tests/engine/guides` runs, in the scenes that they need."""
