"""Plays a Sokoban collection through the hero's mover, with no engine."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._data.words import quoted
from ..._unpromised import internal
from ...grid import Cell, FaceDirection, get_face_movement
from ...motion import Dir, HeroMoveCode, MoverController, Realm, Steering
from ...paths import Diagonals
from ...world import Hookable, World
from ...world._internal import Order, Part
from .board import unpack
from .puzzle import BOX, BOX_ON_GOAL, GOAL, HERO, SokobanCollection, SokobanPuzzle

MAX_MOVES = 1_000_000

_STATE = "sokoban"
_LINE = 64
"""The steps are stored in lines, so that one more changes little of a snapshot."""
_WAYS = {
    "l": FaceDirection.LEFT,
    "u": FaceDirection.UP,
    "r": FaceDirection.RIGHT,
    "d": FaceDirection.DOWN,
}
_LETTERS = {way: letter for letter, way in _WAYS.items()}


class SokobanGame(
    Hookable,
    Part,
    part=_STATE,
    order=Order.LEVELS,
    optional=False,
    hooks=("on_start", "on_move", "on_solve", "on_restore"),
):
    """One collection being played in a world: its level, its counters, and what has been solved.

    It plays through the hero's mover and pushing, and makes its `hero` the hero of its `world`. A
    level is solved by the push that puts the last box on a goal.

    All its state is in the world's snapshot, so an undo or a load also takes back the level, the
    counters and `best`. A save of another collection is refused. Each hook gets the game, and
    `on_restore` is called after an undo or a load.

    Beside the commands of `Steering` it has these. Those that start a level can be undone.

    - `sokoban.restart`: Starts this level afresh.
    - `sokoban.select(number)`: Starts the level of that number.
    - `sokoban.next`: Starts the next level that is not broken, if there is one.
    - `sokoban.previous`: Starts the previous level that is not broken, if there is one.
    - `sokoban.play(lurd)`: Walks moves such as `ul3R`.
    """

    has_baseline = False  # It may be opened at any level.

    def __init__(
        self, collection: SokobanCollection, number: int = 1, *, world: World | None = None
    ) -> None:
        super().__init__()
        self.collection = collection
        """The puzzles to choose from."""
        self.world = world or World()
        """The world that it belongs to."""
        self._number, level = number, collection.puzzle(number).level()
        self._history: list[str] = []
        self._best: dict[int, tuple[int, int]] = {}
        self._pushes = self._left = 0
        self._pushing = self._solved = False
        self.world.add_state(_STATE, self)
        self.realm = Realm.of(self.world) or Realm(self.world, diagonals=Diagonals.NONE)
        """The realm that it belongs to."""
        self.floor = level.build(self.realm)
        """The floor that the current puzzle is built on."""
        self._ground, self._things = self.floor["ground"], self.floor["things"]
        tile = self._things.dynamic_layer.create_dynamic(HERO, *level.spawns[0].cell)
        self.hero = self.realm.add_hero(tile)
        """The walker who pushes the boxes."""
        self.hero.mover.add_hook(on_step_start=self._step_started, on_step_end=self._step_ended)
        self._steering = Steering.of(self.realm)
        self._count_boxes()
        self._restores = self.world.add_hook(on_restore=lambda _: self._tell("on_restore"))
        handlers: dict[str, Callable[..., object]] = {
            "restart": lambda: self._choose(self._number),
            "select": self._choose,
            "next": lambda: self._turn_to(1),
            "previous": lambda: self._turn_to(-1),
            "play": self._play_unattended,
        }
        for name, handler in handlers.items():
            self.world.on_command(f"sokoban.{name}", handler)

    @property
    def puzzle(self) -> SokobanPuzzle:
        """The level being played."""
        return self.collection.puzzle(self._number)

    @property
    def moves(self) -> int:
        """The steps that have landed, pushes included."""
        return len(self._history)

    @property
    def pushes(self) -> int:
        """The steps that have moved a box."""
        return self._pushes

    @property
    def lurd(self) -> str:
        """The steps so far, with pushes in upper case."""
        return "".join(self._history)

    @property
    def boxes(self) -> frozenset[Cell]:
        """Where the boxes are. One that is being pushed is on the cell that it leaves."""
        ys, xs = np.nonzero(np.isin(self._things.cells, (BOX, BOX_ON_GOAL)))
        moving = [(box.tile.x, box.tile.y) for box in self.hero.pushed_boxes]
        return frozenset([*zip(xs.tolist(), ys.tolist(), strict=True), *moving])

    @property
    def boxes_left(self) -> int:
        """The number of boxes that are on no goal."""
        return self._left

    @property
    def solved(self) -> bool:
        """Whether a push has put the last box on a goal. The player cannot move after that."""
        return self._solved

    @property
    def best(self) -> dict[int, tuple[int, int]]:
        """The moves and pushes of the shortest solution so far, by the level's number."""
        return dict(self._best)

    def neighbour(self, way: int) -> int | None:
        """The number of the next level that can be played, or with -1 the previous, if any."""
        numbers = range(self._number + way, len(self.collection.puzzles) + 1 if way > 0 else 0, way)
        return next((n for n in numbers if not self.collection.puzzle(n).faults), None)

    def select(self, number: int) -> None:
        """Start a level afresh, now. If there is none such, or it is broken, nothing changes."""
        level, hero = self.collection.puzzle(number).level(), self.hero
        if hero.mover.controller is not None:
            hero.mover.controller.cancel()
        self._release()
        # A key that is still down belongs to the attempt that is over.
        self._steering.start_afresh()
        height, width = level.floor.layers[0].cells.shape
        self.floor.resize(width, height)
        for layer in level.floor.layers:
            self.floor[layer.name].put_map_data(layer.cells, 0, 0)
        hero.tile.set_pos(*level.spawns[0].cell)
        hero.tile.set_face_direction(FaceDirection.DOWN)
        self._number, self._history, self._pushes, self._pushing = number, [], 0, False
        self._count_boxes()
        self._tell("on_start")

    def restart(self) -> None:
        """Start this level afresh, now."""
        self.select(self._number)

    async def play(self, lurd: str) -> None:
        """Walk moves such as `ul3R2(dr)`, in either case, until they end or solve the level.

        Raises `ValueError` for another letter, before any step, and at a step that is blocked.
        """
        before = self.moves
        if (run := self._start(lurd)) is None:
            return
        await run
        if (blocked := self.hero.last_blocked) is not None:
            raise ValueError(f"move {self.moves - before + 1} is blocked at {blocked.cell}")

    def snapshot(self) -> dict[str, Any]:
        """Its level, steps and results as plain data. The board is in the floor's."""
        lurd = self.lurd
        return {
            "level": self._number,
            "board": _mark_of(self.puzzle),
            "lurd": [lurd[start : start + _LINE] for start in range(0, len(lurd), _LINE)],
            "pushes": self._pushes,
            "pushing": self._pushing,
            "left": self._left,
            "solved": self._solved,
            "best": [[number, *counts] for number, counts in sorted(self._best.items())],
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Go back to what `snapshot` gave."""
        number, hero = data["level"], self.realm.hero
        if hero is None:
            raise ValueError("the level has no hero")
        if hero is not self.hero:
            self.hero = hero
            hero.mover.add_hook(on_step_start=self._step_started, on_step_end=self._step_ended)
        self._number, self._history = number, list("".join(data["lurd"]))
        self._pushes, self._left = int(data["pushes"]), int(data["left"])
        self._pushing, self._solved = False, bool(data["solved"])
        self._best = {level: (moves, pushes) for level, moves, pushes in data["best"]}
        if self._solved:
            self._steering.hold()

    def close(self) -> None:
        """Take its floor and state out of the world, which can then have another game."""
        self._release()
        self._restores.unload()
        self.floor.close()
        self.world.remove_state(_STATE)
        for name in ("restart", "select", "next", "previous", "play"):
            self.world.on_command(f"sokoban.{name}", lambda *_: None)

    @internal
    def check_state(self, data: dict[str, Any]) -> None:
        if _mark_of(self.collection.puzzle(number := data["level"])) != data["board"]:
            raise ValueError(f"level {number} of this collection has another board")

    def _start(self, lurd: str) -> MoverController | None:
        try:
            letters = unpack("".join(lurd.split()), MAX_MOVES).lower()
        except OverflowError:
            raise ValueError(f"there are more than {MAX_MOVES:,} moves") from None
        if wrong := re.search("[^lurd]", letters):
            raise ValueError(f"move {wrong.end()} is {quoted(wrong[0])}; use l, u, r and d")
        if self._solved or not letters:
            return None
        if self.hero.mover.moving:
            raise RuntimeError("the hero is still moving; wait for him, or restart first")
        steps = {letter: Dir(way) for letter, way in _WAYS.items()}
        return self.hero.mover.clear().push([steps[letter] for letter in letters]).start()

    def _play_unattended(self, lurd: str) -> None:
        self._start(lurd)

    def _turn_to(self, way: int) -> None:
        if (number := self.neighbour(way)) is not None:
            self._choose(number)

    def _choose(self, number: int) -> None:
        """Start a level as a move of the player, which can be undone."""
        self.collection.puzzle(number).level()
        self.world.scheduler.notify(tuple(self.realm.referee.moves.listeners))
        self.select(number)

    def _step_started(self, *_: object) -> None:
        self._pushing = bool(self.hero.pushed_boxes)

    def _step_ended(self, code: int, step: object, *_: object) -> None:
        pushed, self._pushing = self._pushing, False
        if code != HeroMoveCode.STEP or not isinstance(step, Dir) or step.move not in _LETTERS:
            return
        letter = _LETTERS[step.move]
        self._history.append(letter.upper() if pushed else letter)
        if pushed:
            dx, dy = get_face_movement(step.move)
            self._box_landed(self.hero.tile.x + dx, self.hero.tile.y + dy)
        won = pushed and not self._left and not self._solved
        if won:
            self._solved, counts = True, (self.moves, self._pushes)
            self._best[self._number] = min(counts, self._best.get(self._number, counts))
            self._steering.hold()
            if self.hero.mover.controller is not None:
                self.hero.mover.controller.stop()
        self._tell("on_move")
        if won:
            self._tell("on_solve")

    def _box_landed(self, x: int, y: int) -> None:
        was_home = self._things.get_block(x, y) == BOX_ON_GOAL
        is_home = self._ground.get_block(x, y) == GOAL
        self._things.set_block(BOX_ON_GOAL if is_home else BOX, x, y)
        self._pushes += 1
        self._left += was_home - is_home

    def _count_boxes(self) -> None:
        self._left = int(np.count_nonzero(self._things.cells == BOX))

    def _release(self) -> None:
        if self._solved:
            self._solved = False
            self._steering.release()

    def _tell(self, hook: str) -> None:
        self.notify_hooks(self.world.scheduler, hook, self)


def _mark_of(puzzle: SokobanPuzzle) -> int:
    return zlib.crc32("\n".join(puzzle.rows).encode())
