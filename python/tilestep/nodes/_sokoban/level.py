"""The node that shows and plays a Sokoban collection."""

from __future__ import annotations

import math
import os
from functools import partial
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

from ...levels import SokobanCollection, SokobanGame, SokobanPuzzle, load_sokoban
from ...levels._sokoban.puzzle import HERO
from ...world import DataError, Fault
from .._history.grid_history import GridHistory
from .._layers.grid_input import GridInput
from .._layers.grid_world import InWorld
from .._layers.level_file import FileRead, FromFile
from .._ui.actions import ensure_action
from .._ui.level_picker import Choice, LevelPicker
from .._ui.widgets import add, one_line
from .._views.painted_cells import write_cell
from .art import built_in_tiles, thumbnail
from .hud import SokobanHud, name_of
from .view import SokobanLayer, SokobanTiles

_COMMANDS = {"restart": "restart", "previous_level": "previous", "next_level": "next"}
_FEWEST_ROWS_IN_VIEW = 7


class SokobanLevel(FromFile, InWorld, Node2D):
    """One level of a Sokoban file at a time, in a world of its own. It only sends commands.

    With `playable` it brings input, undo, a camera, counters and a picker for the levels.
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
        """The level's number, from 1. With 0 it is the first, and the player is offered all."""
        return self._sokoban_number

    @level.setter
    def level(self: Any, number: int) -> None:
        if self._sokoban_game is None:
            self._sokoban_number = number
            self._sokoban_redraw()
        elif number:
            if faults := self._sokoban_game.collection.puzzle(number).faults:
                raise DataError(faults)
            self.world.send("sokoban.select", number)
        else:
            self.pick()

    @export(TileSet)  # type: ignore[prop-decorator]
    @property
    def tile_set(self) -> TileSet | None:
        """Tiles named floor, goal, wall, box and hero. Without one, it has pictures of its own."""
        return self._sokoban_tile_set

    @tile_set.setter
    def tile_set(self: Any, tile_set: TileSet | None) -> None:
        self._sokoban_tile_set = tile_set
        self._sokoban_redraw()

    tiles_file = export(str, file="*.yaml,*.yml")
    """Names, faces and walk frames for `tile_set`, if its custom data does not name the tiles."""

    _file_filter = "*.xsb,*.sok,*.slc,*.txt,*.xml"
    _sokoban_number = _sokoban_shown = 0
    _sokoban_tile_set: TileSet | None = None
    _sokoban_game: SokobanGame | None = None
    _sokoban_holder: Node2D | None = None
    _sokoban_hud: SokobanHud | None = None
    _sokoban_layers: tuple[SokobanLayer, ...] = ()
    _sokoban_path = ""

    @property
    def game(self) -> SokobanGame:
        """The rules and the counters. A new one is made whenever the file is read."""
        self._grid_set_up()
        if self._sokoban_game is None:
            raise (
                DataError(self.faults) if self.faults else RuntimeError(f"{self.name} has no file")
            )
        return self._sokoban_game

    def pick(self) -> None:
        """Offer the collection's levels to the player. Needs `playable`."""
        game = self.game
        if self._sokoban_hud is None:
            raise RuntimeError(f"{self.name} has no picker; set playable before its file is read")
        best = game.best
        choices = [_choice(puzzle, best.get(puzzle.number)) for puzzle in game.collection.puzzles]
        heading = game.collection.title or os.path.basename(self._file_path)
        self._sokoban_picker.open(heading, choices, game.puzzle.number)

    def _grid_world_above(self) -> None:
        # A realm has one hero, and the world around it may have its own.
        return None

    def _sokoban_redraw(self) -> None:
        if self._file_begun:
            self.reload()

    def _sokoban_read(self) -> tuple[SokobanCollection, SokobanPuzzle]:
        collection, number = load_sokoban(self._file_path, keep_broken=True), self._sokoban_number
        if self._sokoban_game is not None and self._sokoban_path != self._file_path:
            number = self._sokoban_number = 0
        try:
            puzzle = collection.puzzle(
                number or next(it.number for it in collection.puzzles if not it.faults)
            )
        except IndexError as error:
            raise DataError([Fault(self._file_path, 1, str(error))]) from None
        if puzzle.faults:
            raise DataError(puzzle.faults)
        return collection, puzzle

    def _sokoban_tiles(self) -> tuple[TileSet, SokobanTiles]:
        if (own := self._sokoban_tile_set) is not None:
            try:
                return own, SokobanTiles(own, self.tiles_file)
            except LookupError as error:
                push_error(f"{self.name} shows its built-in tiles, since {error}")
        tile_set = built_in_tiles()
        return tile_set, SokobanTiles(tile_set)

    def _file_check(self) -> None:
        self._sokoban_read()

    def _file_build(self) -> FileRead:
        collection, puzzle = self._sokoban_read()
        level, (tile_set, table) = puzzle.level(), self._sokoban_tiles()
        holder = self._sokoban_holder = add(self, Node2D(), name="Board")
        self._sokoban_path = self._file_path
        self._sokoban_layers = tuple(SokobanLayer() for _ in level.floor.layers)
        for node, layer in zip(self._sokoban_layers, level.floor.layers, strict=True):
            node.draw_from(layer, tile_set, table)
            if tile_set != self._sokoban_tile_set:
                node.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
            holder.add_child(node)
        if Engine.is_editor_hint():
            write_cell(self._sokoban_layers[-1], table, HERO, *puzzle.player)
        else:
            self._sokoban_begin(SokobanGame(collection, puzzle.number, world=self.world))
        return FileRead([self.tiles_file] if self.tiles_file else [], collection.warnings)

    def _file_clear(self) -> None:
        for layer in self._sokoban_layers:
            layer._grid_hide()
        if self._sokoban_game is not None:
            self._sokoban_game.close()
        if self._sokoban_holder is not None:
            self._sokoban_holder.free()
        self._sokoban_game = self._sokoban_holder = self._sokoban_hud = None
        self._sokoban_layers = ()

    def _sokoban_begin(self, game: SokobanGame) -> None:
        self._sokoban_game, self._sokoban_shown = game, game.puzzle.number
        for layer in self._sokoban_layers:
            layer._grid_show(game.floor, [str(layer.name)])
        tile = game.hero.tile
        self._sokoban_layers[-1]._grid_dynamic_views[0].on_create_tile(tile, tile.layer)
        game.add_hook(
            on_start=self._sokoban_started,
            on_move=self._sokoban_moved,
            on_restore=self._sokoban_restored,
            on_solve=lambda game: self.solved.emit(game.puzzle.number, game.moves, game.pushes),
        )
        if self.playable:
            self._sokoban_equip(game)

    def _sokoban_equip(self, game: SokobanGame) -> None:
        holder: Any = self._sokoban_holder
        for way in ("left", "right", "up", "down"):
            ensure_action(f"move_{way}", way)
        for action in (*_COMMANDS, "pick_level", "interact"):
            ensure_action(action, action)
        add(holder, GridInput(), name="Input", hero_tile="", interact_action="", wait_action="")
        # The level has its own restart, and no slots: they would be shared by every collection.
        off = dict.fromkeys(("restart_action", "save_action", "load_action"), "")
        add(holder, GridHistory(), name="History", reads_arguments=False, **off)
        self._sokoban_camera = add(holder, Camera2D(), name="Camera")
        hud = self._sokoban_hud = add(holder, SokobanHud(), name="Hud")
        actions: dict[str, Any] = {
            "Undo (Z)": partial(self.world.send, "history.undo"),
            "Redo (Y)": partial(self.world.send, "history.redo"),
            "Restart (R)": partial(self.world.send, "sokoban.restart"),
        }
        if several := len(game.collection.puzzles) > 1:
            actions["Next (N)"] = partial(self.world.send, "sokoban.next")
            actions["Levels (Esc)"] = self.pick
        hud.fill(actions)
        hud.show_game(game)
        picker = self._sokoban_picker = add(holder, LevelPicker(), name="Picker")
        picker.fill()
        picker.chosen.connect(partial(self.world.send, "sokoban.select"))
        keys = add(holder, _Keys(), name="Keys")
        keys.on_input = self._sokoban_input
        self._sokoban_fit()
        if several and not self._sokoban_number:
            self.pick()

    def _notification(self, what: int) -> None:
        if Engine.is_editor_hint():
            return
        if what == Node.NOTIFICATION_ENTER_TREE:
            self.get_viewport().size_changed.connect(self._sokoban_fit)
        elif what == Node.NOTIFICATION_POST_ENTER_TREE:
            self._sokoban_fit()
        elif what == Node.NOTIFICATION_EXIT_TREE:
            self.get_viewport().size_changed.disconnect(self._sokoban_fit)

    def _sokoban_input(self, event: InputEvent) -> None:
        game = self.game
        pressed = [it for it in (*_COMMANDS, "pick_level") if event.is_action_pressed(it)]
        if game.solved and event.is_action_pressed("interact"):
            pressed.append("next_level" if game.neighbour(1) else "pick_level")
        if pressed:
            self.get_viewport().set_input_as_handled()
            if pressed[0] == "pick_level":
                self.pick()
            else:
                self.world.send(f"sokoban.{_COMMANDS[pressed[0]]}")

    def _sokoban_started(self, game: SokobanGame) -> None:
        self._sokoban_number = self._sokoban_shown = game.puzzle.number
        if self._sokoban_hud is not None:
            self._sokoban_hud.show_game(game)
            self._sokoban_fit()
        self.started.emit(game.puzzle.number)

    def _sokoban_restored(self, game: SokobanGame) -> None:
        if game.puzzle.number != self._sokoban_shown:
            self._sokoban_started(game)
        self._sokoban_moved(game)

    def _sokoban_moved(self, game: SokobanGame) -> None:
        if self._sokoban_hud is not None:
            self._sokoban_hud.show_game(game)
        self.moved.emit(game.moves, game.pushes)

    def _sokoban_fit(self) -> None:
        """Show the whole board, with a whole number of the window's pixels to each of its own."""
        hud, game = self._sokoban_hud, self._sokoban_game
        if hud is None or game is None or not hud.is_inside_tree():
            return
        self._sokoban_picker.fit()
        viewport, layer, puzzle = self.get_viewport(), self._sokoban_layers[0], game.puzzle
        bar = hud.fit()
        room = viewport.get_visible_rect().size - Vector2(bar / 2, bar * 2)
        cell = Vector2(layer.tile_set.tile_size) * self.global_scale.abs()
        rows = max(puzzle.height, _FEWEST_ROWS_IN_VIEW)
        zoom = max(0.001, min(room.x / (cell.x * puzzle.width), room.y / (cell.y * rows)))
        pixels = viewport.get_final_transform().get_scale().x
        if zoom * pixels >= 1:
            zoom = math.floor(zoom * pixels) / pixels
        corners = Vector2i(0, 0), Vector2i(puzzle.width - 1, puzzle.height - 1)
        camera = self._sokoban_camera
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
