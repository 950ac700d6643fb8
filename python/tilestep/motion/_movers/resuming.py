"""Reads a mover's steps back from a snapshot, and starts again the runs that outlast a restore."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from ..._data.words import unknown
from .._journeys import begin_journey
from .controller import MoverController
from .routes import Follow, Wander
from .steps import ObjectMoveStep, Slide, Speed

if TYPE_CHECKING:
    from .mover import ObjectMover
    from .tiles import DynamicTile

    Tiles = Mapping[int, DynamicTile]


class _TargetGoneError(Exception):
    """A step follows a tile that is no longer there."""


def resume(mover: ObjectMover[Any], data: Mapping[str, Any], tiles: Tiles) -> None:
    """Give a mover at rest its planned steps, and its run if that is endless or a slide."""
    try:
        mover._planned = _read_steps(data.get("planned", ()), tiles)
        mover._loop_from = int(data["loop_from"][0]) if "loop_from" in data else None
    except _TargetGoneError:
        mover.clear()
    if (run := data.get("run")) is None:
        return
    try:
        queue, cycle = _read_steps(run["queue"], tiles), _read_steps(run["loop"], tiles)
        route = _read_steps([run["route"]["step"]], tiles)[0] if "route" in run else None
    except _TargetGoneError:
        return
    if run["end"] is not None or not (cycle or any(map(_is_endless, queue))):
        queue, cycle, route = _slide_of(queue), [], None
        if not queue:
            return
    controller = mover._controller = MoverController(mover, queue, cycle)
    if route is not None:
        # A journey knows its step by identity.
        step: Any = next((step for step in queue if step == route), route)
        controller._journey = begin_journey(step, mover.tile)
        controller._journey.restore(run["route"])


def _is_endless(step: ObjectMoveStep) -> bool:
    if isinstance(step, Follow):
        return not step.until_reached
    return isinstance(step, Wander) and step.count is None


def _slide_of(queue: list[ObjectMoveStep]) -> list[ObjectMoveStep]:
    """The slide with which a queue begins. A box takes its pusher's speed first."""
    length = 2 if queue and isinstance(queue[0], Speed) else 1
    return queue[:length] if len(queue) >= length and isinstance(queue[length - 1], Slide) else []


def _read_steps(rows: Any, tiles: Tiles) -> list[ObjectMoveStep]:
    if not rows:
        return []
    # Of two classes with one name the later counts: `dataclass(slots=True)` makes a class twice.
    kinds = {kind.__name__: kind for kind in _subclasses(ObjectMoveStep)}
    steps = []
    for name, *values in rows:
        if name not in kinds:
            raise ValueError(unknown("step", str(name), kinds))
        given = dict(zip((field.name for field in fields(kinds[name])), values, strict=True))
        if issubclass(kinds[name], Follow) and given["target"] is not None:
            if given["target"] not in tiles:
                raise _TargetGoneError
            given["target"] = tiles[given["target"]]
        steps.append(kinds[name](**given))
    return steps


def _subclasses(base: type[ObjectMoveStep]) -> Iterator[type[ObjectMoveStep]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)
