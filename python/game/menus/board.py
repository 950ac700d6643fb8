"""One Sokoban level in play, in the dungeon's tiles."""

import math
from functools import partial

from godot import Button, Camera2D, InputEvent, Label, Node2D, Vector2, exposed, onready, signal

from tilestep.nodes import GridHistory, SokobanLevel

from ..view.control_names import control_name
from ..view.places import CELL
from ..view.sound import Sound
from .texts import TEXTS

_ROOM = Vector2(312, 146)
"""The pixels between the two bars."""


def one_line(text: str) -> str:
    """A user's text, short enough to lay out."""
    return " ".join(text[:80].split())


@exposed
class Board(Node2D):
    """Set the `file` and `level` of its child Level before it enters the tree."""

    left = signal(choice=str)
    """The player wants the "Next" level, or the list of "Levels"."""

    level = onready(SokobanLevel, "Level")

    def _ready(self) -> None:
        self._pushes, self._sound = 0, Sound.of(self)
        self.level.started.connect(self._show)
        self.level.moved.connect(self._moved)
        self.level.solved.connect(self._solved)
        self.child("Level/History", GridHistory).restored.connect(self._show)
        self.get_viewport().size_changed.connect(self._fit)
        buttons = {"Undo": "undo", "Restart": "restart", "Next": "interact", "Levels": "pause"}
        for name, action in buttons.items():
            button = self.child(f"%{name}", Button)
            button.text += f" ({control_name(action)})"
            button.pressed.connect(partial(self._act, action))
        self._show()
        self._fit()

    def _unhandled_input(self, event: InputEvent) -> None:
        for action in ("restart", "interact", "pause", "ui_cancel"):
            if event.is_action_pressed(action):
                self.get_viewport().set_input_as_handled()
                self._act(action)
                return

    def _act(self, action: str) -> None:
        if action in ("undo", "restart"):
            self.level.world.send("history.undo" if action == "undo" else "sokoban.restart")
        elif action != "interact":
            self.left.emit("Levels")
        elif self.level.game.solved:
            self.left.emit("Next")

    def _moved(self, moves: int, pushes: int) -> None:
        self._sound.play("push" if pushes > self._pushes else "step")
        self._show()

    def _solved(self, *_: int) -> None:
        self._sound.play("cleared")
        self._show()

    def _show(self, *_: object) -> None:
        game = self.level.game
        self._pushes = game.pushes
        title = f"{game.puzzle.number}. {one_line(game.puzzle.title)}"
        self.child("%Title", Label).text = TEXTS.solved if game.solved else title
        counters = TEXTS.counters.format(moves=game.moves, pushes=game.pushes)
        self.child("%Counters", Label).text = counters
        self.child("%Next", Button).visible = game.solved

    def _fit(self) -> None:
        """Show the whole board, if possible with a whole number of window pixels to each."""
        puzzle, camera = self.level.game.puzzle, self.child("Camera", Camera2D)
        size = Vector2(puzzle.width, puzzle.height) * CELL
        zoom = min(1.0, _ROOM.x / size.x, _ROOM.y / size.y)
        pixels = self.get_viewport().get_final_transform().get_scale().x
        if zoom * pixels >= 1:
            zoom = math.floor(zoom * pixels) / pixels
        camera.position, camera.zoom = size / 2, Vector2(zoom, zoom)
