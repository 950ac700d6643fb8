"""The entries of a plan file that are routes."""

import re
from typing import Any

from ..._data.datafile import DataFile, Node
from ...paths import PathGoal
from .route_steps import Follow, MoveTo, Wander, WhenBlocked
from .unfolding import RouteStep

ROUTE_OPTIONS = {
    "move_to": (
        "arrive",
        "when_blocked",
        "timeout",
        "diagonal",
        "foresee_ice",
        "max_slides",
        "storey",
    ),
    "follow": ("distance", "until_reached", "when_blocked", "timeout", "diagonal", "foresee_ice"),
    "wander": ("count", "pause", "diagonal"),
}

_FAR = 2**31 - 1
DECIMAL = re.compile(r"\+?([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)")


def read_route(file: DataFile, verb: str, fields: dict[str, Node]) -> RouteStep:
    """The step of one entry. What is wrong in it is a fault of the file."""
    read = {key: _option(file, key, fields[key]) for key in ROUTE_OPTIONS[verb] if key in fields}
    options = {key: value for key, value in read.items() if value is not None}
    if verb == "move_to":
        x, y = file.point(fields[verb], '"move_to"', -_FAR, _FAR) or (0, 0)
        if "max_slides" in options and not options.get("foresee_ice"):
            file.fault(fields["max_slides"], '"max_slides" needs "foresee_ice: true"')
            del options["max_slides"]
        return MoveTo(x, y, **options)
    if verb == "follow":
        file.choice(fields[verb], "target", {"hero": True})
        return Follow(**options)
    return Wander(file.integer(fields[verb], "the radius", 0, _FAR), **options)


def _option(file: DataFile, key: str, node: Node) -> Any:
    if key == "arrive":
        return file.choice(node, "way to arrive", {it.name.lower(): it for it in PathGoal})
    if key == "when_blocked":
        return file.choice(node, "policy", {it.value: it for it in WhenBlocked})
    if key in ("until_reached", "diagonal", "foresee_ice"):
        return file.flag(node)
    if key in ("distance", "count", "max_slides", "storey"):
        return file.integer(node, f"the {key}", 1 if key == "distance" else 0, _FAR)
    if isinstance(node.value, str) and DECIMAL.fullmatch(node.value.strip()):
        return float(node.value)
    file.fault(node, f"the {key} must be seconds or turns, such as 1.5, not {node.describe()}")
    return None
