"""The baseline: a world as the game has set it up, before play. A save holds what differs."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from ._forms import Labels, Mark, State
from ._part import Part
from ._task import log
from ._world import Observer, World


class Baseline:
    """The kit's parts of a world at one moment. It keeps their things alive, and follows their ids.

    `names` are the numbers of the tiles that have a name.
    """

    def __init__(self, world: World, names: Mapping[str, int]) -> None:
        self.state: State = world.state_parts.baseline_state()
        self.things = world.state_parts.living_things()
        self.names = dict(sorted(names.items()))
        self.is_generated = world.has_used_chance
        self.seed = world.seed

    @cached_property
    def digest(self) -> str:
        """The same for the same set-up, whatever ids a load has given since."""
        data = [self.state, self.names, [mark.key for mark in self.marks]]
        text = json.dumps(data, sort_keys=True, default=lambda cells: _sha(cells.tobytes()))
        return _sha(text.encode())

    @cached_property
    def marks(self) -> list[Mark]:
        """What its things are known by."""
        return marks_of(self.state, self.things)

    def renumber(self, ids: Mapping[int, int]) -> None:
        """Follow a load that has given its things other ids."""
        self.digest  # noqa: B018 (it is of the first ids)
        self.state = relabelled(self.state, Labels(ids))
        self.things = {ids.get(key, key): thing for key, thing in self.things.items()}
        vars(self).pop("marks", None)


class SetUp(Observer):
    """Knows when a world's set-up is over, and holds its baseline from then on."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._baseline: Baseline | None = None
        self._is_over = False
        self._finish: Callable[[], None] | None = None
        self.scene = ""
        """The path of the scene that the world is built from, if any."""
        self.names: Callable[[], Mapping[str, int]] | None = None
        """Gives the numbers of the tiles that have a name."""
        world.attach_part(SetUp, self)

    @staticmethod
    def of(world: World) -> SetUp:
        """A world's, made if need be."""
        return world.part(SetUp) or SetUp(world)

    @property
    def is_under_way(self) -> bool:
        """Whether a scene is still setting the world up, and will say when it has done."""
        return self._finish is not None

    def begin(self, scene: str, finish: Callable[[], None]) -> None:
        """A scene is being built. `finish` does the rest at once, for an early save or load."""
        self.scene, self._finish = scene, finish

    def end(self) -> None:
        """Take the baseline, unless it has been taken or time has passed."""
        world, was_over = self._world, self._is_over
        self._is_over, self._finish = True, None
        if was_over or world.ticks_played or world.now:
            return
        if all(part.has_baseline for part in world.state_parts.of_kind(Part)):
            try:
                self._baseline = self.present()
            except (TypeError, ValueError) as error:  # A game that never saves may have such data.
                log.debug("this world has no baseline: %s", error)

    def baseline(self) -> Baseline | None:
        """The baseline, if there is one. This ends the set-up."""
        finish, self._finish = self._finish, None
        if finish is not None:
            finish()
        self.end()
        return self._baseline

    def present(self) -> Baseline:
        """The world as it is now, in the form of a baseline."""
        if self._baseline is not None:
            return Baseline(self._world, self._baseline.names)
        return Baseline(self._world, {} if self.names is None else self.names())

    def before_advance(self) -> None:
        if not self._is_over:
            self.end()

    def after_renumbering(self, ids: Mapping[int, int]) -> None:
        if self._baseline is not None:
            self._baseline.renumber(ids)


def relabelled(state: State, labels: Labels) -> State:
    """A state with other ids and tile numbers, and without what is gone."""
    if not (labels.ids or labels.nums or labels.gone or labels.gone_floors):
        return state
    new = dict(state)
    for form in Part.forms():
        if own := form.parts(new):
            others = {name: data for name, data in new.items() if name not in own}
            new = others | form.relabel(new, labels)
    return new


def marks_of(state: State, things: Mapping[Any, Any]) -> list[Mark]:
    """What the things of a state are known by. The objects in `things` have the authors' keys."""
    found: dict[int, Mark] = {}
    for form in Part.forms():
        if form.parts(state):
            form.mark(state, found)
    marks = list({id(mark): mark for mark in found.values()}.values())
    for mark in marks:
        keys = (things[it].key for it in mark.members.values() if it > 0 and it in things)
        mark.key = next(filter(None, keys), "")
    return marks


def _sha(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
