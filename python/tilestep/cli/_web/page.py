"""What an export adds to the page that the engine has written."""

import json
import re
from pathlib import Path

_SCRIPT = Path(__file__).with_name("progress.js")


def add_progress(page: Path, downloads: list[Path]) -> None:
    """Have the bar of Godot's own page count all of `downloads`. Another page stays as it is."""
    text = page.read_text("utf-8")
    if '<progress id="status-progress">' in text:
        sizes = json.dumps({file.name: file.stat().st_size for file in downloads})
        script = _SCRIPT.read_text("utf-8").replace("$SIZES", sizes.replace("<", "\\u003c"))
        text = re.sub("(?=<script src=)", lambda _: f"<script>\n{script}</script>\n", text, count=1)
        page.write_text(text, "utf-8")
