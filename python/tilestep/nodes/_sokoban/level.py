"""The node that shows and plays a Sokoban collection."""

from __future__ import annotations

import math
import os
from functools import cached_property, partial
from typing import Any

from godot import (
    Camera2D,
    CanvasItem,
    Engine,
    InputEvent,
    Node,
    Node2D,
    TileSet,
    Vector2,
    Vector2i,
    export,
    push_error,
    signal,
)

from ..._unpromised import internal
from ...levels import SokobanCollection, SokobanGame, SokobanPuzzle, load_sokoban
from ...levels._internal import HERO
from ...world import DataError, Fault
from .._history.grid_history import GridHistory
from .._layers.grid_input import GridInput
from .._layers.level_file import FileNode, FileRead
from .._layers.world_host import NodeBinding
from .._ui.actions import ensure_action
from .._ui.level_picker import Choice, LevelPicker
from .._ui.widgets import add, one_line
from .._views.painted_cells import write_cell
from .art import built_in_tiles, thumbnail
from .hud import SokobanHud, name_of
from .view import SokobanLayer, SokobanTiles

_COMMANDS = {"restart": "restart", "previous_level": "previous", "next_level": "next"}
_FEWEST_ROWS_IN_VIEW = 7


class SokobanLevel(FileNode):
    """One level of a Sokoban file at a time, in the editor too.

    Its `game` runs in a world of its own, even below a `GridWorld`. Broken levels are logged as
    warnings and skipped.

    With `playable` it brings input, undo, a camera that fits the board, counters and a picker for
    the levels. Set that before the node enters the tree. Without it, send the commands of
    `SokobanGame` to its `world`, or give it a `GridInput` child.

    For a look of your own, set `tile_set`, with tiles that are named `floor`, `goal`, `wall`, `box`
    and `hero`. You may add `box_on_goal`, and `wall_top` for a wall with another below it. For a
    hero who turns, add `hero_left` and so on, or make `hero` a face group.
    """

    started = signal(level=int)
    """A level has been chosen, or restarted."""
    moved = signal(moves=int, pushes=int)
    """A step has landed, or was undone or redone."""
    solved = signal(level=int, moves=int, pushes=int)
    """The last box is on a goal."""

    @export(int, range=(0, 50_000, 1))  # type: ignore[prop-decorator]
    @property
    def level(self) -> int:
        """The level's number, from 1. Setting it changes the level.

        With 0 it is the first, and a playable node opens its picker.
        """
        return self.grid_binding.number

    @level.setter
    def level(self, number: int) -> None:
        self.grid_binding.choose(number)

    @export(TileSet)  # type: ignore[prop-decorator]
    @property
    def tile_set(self) -> TileSet | None:
        """Tiles named floor, goal, wall, box and hero. Without one, it has pictures of its own."""
        return self.grid_binding.tile_set

    @tile_set.setter
    def tile_set(self, tile_set: TileSet | None) -> None:
        self.grid_binding.tile_set = tile_set
        self.grid_file.refresh()

    tiles_file = export(str, file="*.yaml,*.yml")
    """Names, faces and walk frames for `tile_set`, if its custom data does not name the tiles."""

    @cached_property
    @internal
    def grid_binding(self) -> SokobanBinding:
        return SokobanBinding(self)

    @property
    def game(self) -> SokobanGame:
        """The rules and the counters. A new one is made whenever the file is read."""
        return self.grid_binding.game()

    def pick(self) -> None:
        """Offer the collection's levels to the player. Needs `playable`."""
        self.grid_binding.pick()

    @internal
    def grid_puzzle(self) -> tuple[SokobanCollection, int]:
        collection, puzzle = self.grid_binding.read()
        return collection, puzzle.number


class SokobanBinding(NodeBinding):
    """What a `SokobanLevel` holds: its game, and the nodes that show and play that."""

    node: SokobanLevel
    patterns = "*.xsb,*.sok,*.slc,*.txt,*.xml"

    def __init__(self, node: SokobanLevel) -> None:
        super().__init__(node)
        self.number = self._shown = 0
        self.tile_set: TileSet | None = None
        self._game: SokobanGame | None = None
        self._holder: Node2D | None = None
        self._hud: SokobanHud | None = None
        self._layers: tuple[SokobanLayer, ...] = ()
        self._path = ""

    def above(self) -> None:
        # A realm has one hero, and the world around it may have its own.
        return None

    def set_up(self) -> None:
        self.node.grid_file.begin()
        if not Engine.is_editor_hint():
            super().set_up()

    def game(self) -> SokobanGame:
        """As on the node."""
        self.set_up()
        if self._game is None:
            faults = self.node.faults
            raise DataError(faults) if faults else RuntimeError(f"{self.node.name} has no file")
        return self._game

    def choose(self, number: int) -> None:
        """Go to a level, or with 0 offer them all."""
        if self._game is None:
            self.number = number
            self.node.grid_file.refresh()
        elif number:
            if faults := self._game.collection.puzzle(number).faults:
                raise DataError(faults)
            self.node.world.send("sokoban.select", number)
        else:
            self.node.pick()

    def pick(self) -> None:
        """As on the node."""
        game = self.node.game
        if self._hud is None:
            raise RuntimeError(
                f"{self.node.name} has no picker; set playable before its file is read"
            )
        best = game.best
        choices = [_choice(puzzle, best.get(puzzle.number)) for puzzle in game.collection.puzzles]
        heading = game.collection.title or os.path.basename(self.node.file)
        self._picker.open(heading, choices, game.puzzle.number)

    def read(self) -> tuple[SokobanCollection, SokobanPuzzle]:
        """The collection in the file, and the level to show."""
        collection, number = load_sokoban(self.node.file, keep_broken=True), self.number
        if self._game is not None and self._path != self.node.file:
            number = self.number = 0
        try:
            puzzle = collection.puzzle(
                number or next(it.number for it in collection.puzzles if not it.faults)
            )
        except IndexError as error:
            raise DataError([Fault(self.node.file, 1, str(error))]) from None
        if puzzle.faults:
            raise DataError(puzzle.faults)
        return collection, puzzle

    def _tiles(self) -> tuple[TileSet, SokobanTiles]:
        if (own := self.tile_set) is not None:
            try:
                return own, SokobanTiles(own, self.node.tiles_file)
            except LookupError as error:
                push_error(f"{self.node.name} shows its built-in tiles, since {error}")
        tile_set = built_in_tiles()
        return tile_set, SokobanTiles(tile_set)

    def check(self) -> None:
        self.read()

    def build(self) -> FileRead:
        collection, puzzle = self.read()
        level, (tile_set, table) = puzzle.level(), self._tiles()
        holder = self._holder = add(self.node, Node2D(), name="Board")
        self._path = self.node.file
        self._layers = tuple(SokobanLayer() for _ in level.floor.layers)
        for node, layer in zip(self._layers, level.floor.layers, strict=True):
            node.draw_from(layer, tile_set, table)
            if tile_set != self.tile_set:
                node.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
            holder.add_child(node)
        if Engine.is_editor_hint():
            write_cell(self._layers[-1], table, HERO, *puzzle.player)
        else:
            self._begin(SokobanGame(collection, puzzle.number, world=self.node.world))
        return FileRead([self.node.tiles_file] if self.node.tiles_file else [], collection.warnings)

    def vacate(self) -> None:
        """The game has taken its floor along."""

    def clear(self) -> None:
        for layer in self._layers:
            layer.grid_binding.hide()
        if self._game is not None:
            self._game.close()
        if self._holder is not None:
            self._holder.free()
        self._game = self._holder = self._hud = None
        self._layers = ()

    def _begin(self, game: SokobanGame) -> None:
        self._game, self._shown = game, game.puzzle.number
        for layer in self._layers:
            layer.grid_binding.show(game.floor, [str(layer.name)])
        self._layers[-1].grid_binding.show_tile(game.hero.tile)
        game.add_hook(
            on_start=self._started,
            on_move=self._moved,
            on_restore=self._restored,
            on_solve=lambda game: self.node.solved.emit(
                game.puzzle.number, game.moves, game.pushes
            ),
        )
        if self.node.playable:
            self._equip(game)

    def _equip(self, game: SokobanGame) -> None:
        holder: Any = self._holder
        for way in ("left", "right", "up", "down"):
            ensure_action(f"move_{way}", way)
        for action in (*_COMMANDS, "pick_level", "interact"):
            ensure_action(action, action)
        add(holder, GridInput(), name="Input", hero_tile="", interact_action="", wait_action="")
        # The level has its own restart, and no slots: they would be shared by every collection.
        off = dict.fromkeys(("restart_action", "save_action", "load_action"), "")
        add(holder, GridHistory(), name="History", reads_arguments=False, **off)
        self._camera = add(holder, Camera2D(), name="Camera")
        hud = self._hud = add(holder, SokobanHud(), name="Hud")
        actions: dict[str, Any] = {
            "Undo (Z)": partial(self.node.world.send, "history.undo"),
            "Redo (Y)": partial(self.node.world.send, "history.redo"),
            "Restart (R)": partial(self.node.world.send, "sokoban.restart"),
        }
        if several := len(game.collection.puzzles) > 1:
            actions["Next (N)"] = partial(self.node.world.send, "sokoban.next")
            actions["Levels (Esc)"] = self.node.pick
        hud.fill(actions)
        hud.show_game(game)
        picker = self._picker = add(holder, LevelPicker(), name="Picker")
        picker.fill()
        picker.chosen.connect(partial(self.node.world.send, "sokoban.select"))
        keys = add(holder, _Keys(), name="Keys")
        keys.on_input = self._input
        self._fit()
        if several and not self.number:
            self.node.pick()

    def notify(self, what: int) -> None:
        super().notify(what)
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_ENTER_TREE:
            self.node.get_viewport().size_changed.connect(self._fit)
        elif what == Node.NOTIFICATION_POST_ENTER_TREE:
            self._fit()
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self.node.get_viewport().size_changed.disconnect(self._fit)

    def _input(self, event: InputEvent) -> None:
        game = self.node.game
        pressed = [it for it in (*_COMMANDS, "pick_level") if event.is_action_pressed(it)]
        if game.solved and event.is_action_pressed("interact"):
            pressed.append("next_level" if game.neighbour(1) else "pick_level")
        if pressed:
            self.node.get_viewport().set_input_as_handled()
            if pressed[0] == "pick_level":
                self.node.pick()
            else:
                self.node.world.send(f"sokoban.{_COMMANDS[pressed[0]]}")

    def _started(self, game: SokobanGame) -> None:
        self.number = self._shown = game.puzzle.number
        if self._hud is not None:
            self._hud.show_game(game)
            self._fit()
        self.node.started.emit(game.puzzle.number)

    def _restored(self, game: SokobanGame) -> None:
        if game.puzzle.number != self._shown:
            self._started(game)
        self._moved(game)

    def _moved(self, game: SokobanGame) -> None:
        if self._hud is not None:
            self._hud.show_game(game)
        self.node.moved.emit(game.moves, game.pushes)

    def _fit(self) -> None:
        """Show the whole board, with a whole number of the window's pixels to each of its own."""
        hud, game = self._hud, self._game
        if hud is None or game is None or not hud.is_inside_tree():
            return
        self._picker.fit()
        viewport, layer, puzzle = self.node.get_viewport(), self._layers[0], game.puzzle
        bar = hud.fit()
        room = viewport.get_visible_rect().size - Vector2(bar / 2, bar * 2)
        cell = Vector2(layer.tile_set.tile_size) * self.node.global_scale.abs()
        rows = max(puzzle.height, _FEWEST_ROWS_IN_VIEW)
        zoom = max(0.001, min(room.x / (cell.x * puzzle.width), room.y / (cell.y * rows)))
        pixels = viewport.get_final_transform().get_scale().x
        if zoom * pixels >= 1:
            zoom = math.floor(zoom * pixels) / pixels
        corners = Vector2i(0, 0), Vector2i(puzzle.width - 1, puzzle.height - 1)
        camera = self._camera
        camera.position = (layer.map_to_local(corners[0]) + layer.map_to_local(corners[1])) / 2
        camera.zoom = Vector2(zoom, zoom)
        camera.make_current()


class _Keys(Node):
    """Hears input for the level, whose own `_unhandled_input` is left to a user's script."""

    on_input: Any = None

    def _unhandled_input(self, event: InputEvent) -> None:
        self.on_input(event)


def _choice(puzzle: SokobanPuzzle, best: tuple[int, int] | None) -> Choice:
    if puzzle.faults:
        note = f"line {puzzle.faults[0].line}, {puzzle.faults[0].cause}"
    elif best:
        note = f"solved in {best[0]} moves and {best[1]} pushes"
    else:
        note = f"by {one_line(puzzle.author)}" if puzzle.author else ""
    return Choice(name_of(puzzle), partial(thumbnail, puzzle), note, bool(best), not puzzle.faults)
