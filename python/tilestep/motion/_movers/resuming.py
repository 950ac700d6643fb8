"""Reads a mover's steps back from a snapshot, and starts again the runs that outlast a restore."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..._data.words import unknown
from ...grid import GridTile
from .controller import MoverController
from .route_steps import Follow
from .stepper import Stepper
from .steps import ObjectMoveStep, Slide, Speed, listed_fields
from .unfolding import RouteStep, unfold

Tiles = Mapping[int, GridTile]


class _TargetGoneError(Exception):
    """A step follows a tile that is no longer there."""


def resume(stepper: Stepper[MoverController], data: Mapping[str, Any], tiles: Tiles) -> None:
    """Give a mover at rest its planned steps, and its run if that is endless or a slide."""
    try:
        stepper.planned = _read_steps(data.get("planned", ()), tiles)
        stepper.loop_from = int(data["loop_from"][0]) if "loop_from" in data else None
        stepper.patrols = bool(data.get("patrols"))
    except _TargetGoneError:
        stepper.planned, stepper.loop_from = (), None
    if (run := data.get("run")) is None:
        return
    try:
        queue, cycle = _read_steps(run["queue"], tiles), _read_steps(run["loop"], tiles)
        route = _read_steps([run["route"]["step"]], tiles)[0] if "route" in run else None
    except _TargetGoneError:
        return
    is_endless = cycle or any(isinstance(it, RouteStep) and it.is_endless() for it in queue)
    if run["end"] is not None or not is_endless:
        queue, cycle, route = _slide_of(queue), [], None
        if not queue:
            return
    controller = stepper.run = MoverController(stepper, queue, cycle)
    controller.patrols = bool(cycle and run.get("patrols"))
    if route is not None:
        # An unfolding knows its step by identity.
        step: Any = next((step for step in queue if step == route), route)
        controller.unfolding = unfold(step, stepper.mover.tile)
        controller.unfolding.restore(run["route"])


def with_other_targets(data: Any, ids: Mapping[int, int]) -> Any:
    """A mover's snapshot, or a piece of one, with other ids for the tiles that it follows."""
    if type(data) is dict:
        return {key: with_other_targets(item, ids) for key, item in data.items()}
    if type(data) is not list or not data:
        return data
    kinds: list[type[ObjectMoveStep]] = [Follow, *_subclasses(Follow)]
    for kind in kinds:
        if data[0] == kind.__name__:
            at = 1 + listed_fields(kind).index("target")
            return [*data[:at], ids.get(data[at], data[at]), *data[at + 1 :]]
    return [with_other_targets(item, ids) for item in data]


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
        names = listed_fields(kinds[name])
        later = values.pop() if len(values) == len(names) + 1 else {}
        if not isinstance(later, dict):
            raise ValueError(f"the step {name} has too many values")
        given = dict(zip(names, values, strict=True)) | later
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
