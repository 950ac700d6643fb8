"""What the editor tells the game that it starts, and which scenes may hold a floor."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from urllib.parse import quote_plus, unquote_plus

from godot import ProjectSettings, ResourceUID

from ....grid import Cell
from ..._scenes.project_files import files_ending, files_named_by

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


class SceneUses:
    """Which of the project's scenes name which others."""

    def __init__(self) -> None:
        self._needs = {scene: set(files_named_by(scene)) for scene in files_ending(".tscn", ".scn")}
        main = str(ProjectSettings.get_setting("application/run/main_scene", ""))
        self._in_game = [str(ResourceUID.ensure_path(main))]
        for scene in self._in_game:
            self._in_game += self._needs.get(scene, set()).difference(self._in_game)

    def users_of(self, scene: str) -> list[str]:
        """Those that name a scene. Any that the main scene leads to come first."""
        users = (user for user, needs in self._needs.items() if scene in needs)
        return sorted(users, key=lambda user: (user not in self._in_game, user))
