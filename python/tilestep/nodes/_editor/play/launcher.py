"""The scene that the editor starts in place of a floor: it finds the floor's game, and plays it."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from godot import OS, Engine, Node, NodePath, ProjectSettings, load, push_error

from ...._data.words import quoted
from ....grid import Cell
from ..._layers.floor_binding import FloorNode
from ..._layers.grid_input import GridInput
from ..._layers.world_host import owner_of
from ..._scenes.project_files import SceneUses
from ..._views.tree import later, walk
from ..kinds import has_own_script
from .arrival import bring_hero
from .request import Request

META = "tilestep_play_from"
"""The `Engine` has this meta in such a game, so that a title screen can keep out of the way."""
_COPY = "play_from_here"
_SECONDS_FOR_A_HERO = 5.0


class Launcher(Node):
    """Replaces itself with the scene that holds the floor's world, and brings the hero there.

    That game has a fresh copy of the user's folder as `user://`, so it can load the player's
    saves and settings, and cannot change them.
    """

    def _ready(self) -> None:
        if (request := Request.among(map(str, OS.get_cmdline_args()))) is None:
            raise SystemExit('The editor starts this scene, for "Play from here" in its 2D view.')
        later(self, lambda: self._launch(request))

    def _launch(self, request: Request) -> None:
        root, floor = _game_around(request, uses := SceneUses())
        # One that is part of no other world runs as it would have without this scene.
        is_as_usual = request.cell is None and root is floor
        if not is_as_usual:
            _use_copy_of_user_folder()
            Engine.set_meta(META, True)
        if not is_as_usual and (maker := next(uses.makers_of(str(root.scene_file_path)), None)):
            # The screens are in a scene of their own, which makes the game itself.
            path = root.get_path_to(floor)
            root.free()
            root = maker[0].instantiate()
            root.get_node(maker[1]).game_made.connect(partial(self._await_game, path, request.cell))
        elif not is_as_usual:
            self._await_game(root.get_path_to(floor), request.cell, root)
        tree = self.get_tree()
        # Scripts look for the current scene in `_ready`, and only a child of the root can be it.
        root.tree_entered.connect(lambda: tree.set_current_scene(root), Node.CONNECT_ONE_SHOT)
        tree.root.add_child(root)
        if is_as_usual:
            self.queue_free()

    def _await_game(self, path: NodePath, cell: Cell | None, game: Node) -> None:
        def bring() -> None:
            # After a GridInput has found the hero, and before a GridHistory notes the start.
            later(self, lambda: self._bring(floor, cell, _SECONDS_FOR_A_HERO))

        if self:  # It is gone by the time that the player starts another game.
            floor = game.get_node(path)
            game.ready.connect(bring, Node.CONNECT_ONE_SHOT)

    def _bring(self, floor: FloorNode, cell: Cell | None, patience: float) -> None:
        if floor and floor.realm.hero is None and patience > 0:
            wait = self.get_tree().create_timer(0.1)
            wait.timeout.connect(lambda: self._bring(floor, cell, patience - 0.1))
            return
        self.queue_free()
        if not floor:
            return
        if floor.realm.hero is None:
            push_error(
                f"{quoted(str(floor.name))} cannot be played, since its game has no hero: add a "
                "GridInput and paint the hero's tile, or add a PlayerNode"
            )
        else:
            bring_hero(floor, cell)


def _game_around(request: Request, uses: SceneUses) -> tuple[Node, FloorNode]:
    """The root of the scene to play, and the floor's node in it."""
    path = request.scene
    chosen = inner = load(path).instantiate()
    node, made, seen = request.node, [inner], {path}
    floor = inner.get_node(node)
    while outer := next(_holders(path, uses, seen), None):
        inner, instance = outer
        made.append(inner)
        there = instance.get_node(node)
        path, node = str(inner.scene_file_path), str(inner.get_path_to(there))
        seen.add(path)
        # A scene that adds nothing to the world is taken only if no code of the game's leads it,
        # which would most likely be a title screen.
        owner = owner_of(there)
        adds = owner is not None and not (owner is instance or instance.is_ancestor_of(owner))
        adds = adds or (_has_input(inner) and not _has_input(chosen))
        if adds or (not has_own_script(inner) and (request.cell or chosen is not made[0])):
            chosen, floor = inner, there
    for root in made:
        if root is not chosen:
            root.free()
    return chosen, floor


def _holders(path: str, uses: SceneUses, seen: set[str]) -> Iterator[tuple[Node, Node]]:
    """New instances of the scenes that hold one, each with the node that is that one."""
    for packed, inner in uses.holders_of(path):
        if packed.resource_path not in seen:
            root = packed.instantiate()
            yield root, root.get_node(inner)


def _has_input(root: Node) -> bool:
    return any(isinstance(node, GridInput) for node in walk(root))


def _use_copy_of_user_folder() -> None:
    own = Path(OS.get_user_data_dir())
    copy = own / _COPY
    if copy.exists():
        shutil.rmtree(copy)
    shutil.copytree(own, copy, ignore=shutil.ignore_patterns(_COPY, "logs"))
    name = Path(os.path.relpath(copy, OS.get_data_dir())).as_posix()
    ProjectSettings.set_setting("application/config/use_custom_user_dir", True)
    ProjectSettings.set_setting("application/config/custom_user_dir_name", name)
    if not ProjectSettings.get_setting("application/config/name"):  # Or the above is not read.
        ProjectSettings.set_setting("application/config/name", "[unnamed project]")
    if Path(OS.get_user_data_dir()) != copy:
        raise SystemExit(f"The game was not started, since it could overwrite the saves in {own}.")
