"""What the editor tells the game that it starts."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import astuple
from urllib.parse import quote_plus, unquote_plus

from ...._dataclass import dataclass
from ....grid import Cell

LAUNCHER = "res://addons/tilestep/play_from.tscn"
_OPTION = "--play-from="


@dataclass(frozen=True, slots=True)
class Request:
    """Play the floor at the path `node` of a scene, from a cell or else from its start."""

    scene: str
    node: str = "."
    cell: Cell | None = None

    def arguments(self) -> list[str]:
        """For the engine, which starts the last scene that it is given."""
        return ["--scene", LAUNCHER, _OPTION + quote_plus(json.dumps(astuple(self)))]

    @staticmethod
    def among(arguments: Iterable[str]) -> Request | None:
        """The reverse of `arguments`."""
        for argument in arguments:
            if argument.startswith(_OPTION):
                scene, node, cell = json.loads(unquote_plus(argument.removeprefix(_OPTION)))
                return Request(scene, node, cell and tuple(cell))
        return None
