"""Flames of any size."""

import math

from .canvas import Canvas

FRAMES = 4
"""How many pictures each animated tile has."""


def flame(width: int, height: int, frame: int) -> Canvas:
    """A drop of fire whose tip sways, and which is hottest low in its middle."""
    turn = math.tau * frame / FRAMES

    def ink(x: int, y: int) -> str:
        rise = (height - y - 0.5) / (height - frame % 2)
        sway = math.sin(turn + rise * 4) * rise * width / 5
        girth = width / 2 * min(0.8 + rise, 1.65 * (1.06 - rise))
        heat = 1 - abs(x + 0.5 - width / 2 - sway) / max(girth, 0.01)
        return "." if heat < 0 else "EfyY"[max(0, min(3, int(heat * 4.6 - rise * 1.6 + 0.4)))]

    return Canvas.of(ink, width, height)
