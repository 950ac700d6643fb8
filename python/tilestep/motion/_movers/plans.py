"""Plans written in YAML."""

import os
import re
from collections.abc import Callable, Iterator

from ..._data.datafile import DataFile, Node, keyword
from ..._data.words import quoted, unknown
from ..._dataclass import dataclass
from ...grid import FaceDirection
from ...grid._internal import DIRECTION_WORDS
from .route_entries import DECIMAL, ROUTE_OPTIONS, read_route
from .route_steps import Wander
from .steps import (
    MAX_PAUSE,
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectSpecialStep,
    Pause,
    Special,
    Speed,
    Teleport,
    checked_steps,
    speed_of,
)
from .unfolding import RouteStep

MAX_STEPS = 1_000_000

_MAX_SPEED = 3_600_000
_LEAST_PACE, _MOST_PACE = 0.001, 1_000_000
_FAR = 2**31 - 1
_SPECIALS = {member.name.lower(): member for member in ObjectSpecialStep}
_ANIMATIONS = {member.name.lower(): member for member in ObjectAnimDirection}
_VERBS = (
    "step", "face", "cells_per_second", "speed", "anim_dir", "tp", "jump", "repeat", *ROUTE_OPTIONS,
    "pause",
)  # fmt: skip
_WALKS = (*DIRECTION_WORDS, *_SPECIALS)
_OPTIONS = {
    **dict.fromkeys(DIRECTION_WORDS, ("face",)),
    **dict.fromkeys(("tp", "jump"), ("rel",)),
    "step": ("count", "face"),
    "repeat": ("steps",),
    **ROUTE_OPTIONS,
}


@dataclass(frozen=True, slots=True)
class Plan:
    """Steps for a mover's `push`. With `loop`, the run repeats them until it is stopped.

    A `patrol` loops too, and a walker on it waits where it is blocked.
    """

    steps: tuple[ObjectMoveStep, ...]
    loop: bool = False
    patrol: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "loop", self.loop or self.patrol)
        object.__setattr__(self, "steps", checked_steps(tuple(self.steps)))

    def __iter__(self) -> Iterator[ObjectMoveStep]:
        return iter(self.steps)


def load_plans(path: str | os.PathLike[str], *, text: str | bytes | None = None) -> dict[str, Plan]:
    """Read a plan file, or its `text`, with `path` as the name in messages. Raises `DataError`."""
    return read_plans(DataFile(path, text))


def read_plans(file: DataFile) -> dict[str, Plan]:
    """The file's plans by name."""
    section = file.fields(file.root, "a plan file", ["plans"], ["plans"]).get("plans")
    reader = _Reader(file)
    entries = [] if section is None or section.value == "" else file.pairs(section, '"plans"')
    plans = {name: reader.plan(name, node) for name, _, node in entries}
    file.finish()
    return plans


def plan_reader(file: DataFile) -> Callable[[str, Node], Plan]:
    """Reads named plans that stand in a file of another kind."""
    return _Reader(file).plan


class _Reader:
    def __init__(self, file: DataFile) -> None:
        self.file = file
        self.total = 0

    def plan(self, name: str, node: Node) -> Plan:
        file = self.file
        fields = {"steps": node}
        if isinstance(node.value, tuple):
            keys = "steps", "loop", "patrol"
            fields = file.fields(node, f"the plan {quoted(name)}", keys, ["steps"])
        faults = file.fault_count
        steps = self.steps(fields["steps"]) if "steps" in fields else []
        patrol = file.flag(fields.get("patrol"))
        loop = file.flag(fields.get("loop")) or patrol
        if loop and "steps" in fields and file.fault_count == faults and not _takes_time(steps):
            key = fields["patrol" if patrol else "loop"]
            file.fault(key, "this plan loops while no time passes; add a walking step")
        return Plan(tuple(steps), loop, patrol)

    def steps(self, node: Node) -> list[ObjectMoveStep]:
        return [step for item in self.file.items(node, "steps") for step in self.entry(item)]

    def entry(self, node: Node) -> list[ObjectMoveStep]:
        file = self.file
        if isinstance(node.value, str) and node.value.strip():
            return self.word(node, node.value.strip())
        entries = file.pairs(node, "a step", fold=True)
        words = [word for word, _, _ in entries]
        # "face" is a step when alone, and an option beside a direction.
        verbs = [word for word in words if word in _VERBS + _WALKS and word != "face"]
        # So is "pause" beside "wander".
        verbs = [word for word in verbs if word != "pause" or "wander" not in verbs]
        verb = verbs[0] if verbs else "face" if words == ["face"] else None
        if verb is None:
            if odd := [key for word, key, _ in entries if word not in ("face", "count", "rel")]:
                file.fault(odd[0], unknown("step", str(odd[0].value), _VERBS + _WALKS))
            elif isinstance(node.value, tuple):
                file.fault(node, 'expected a step, such as "right: 2"')
            return []
        allowed = (verb, *_OPTIONS.get(verb, ()))
        for word, key, _ in entries:
            if word not in allowed and word in _VERBS + _WALKS:
                file.fault(key, f'{key.describe()} is a step of its own; start it with "- "')
            elif word not in allowed:
                file.fault(key, unknown("key", str(key.value), allowed))
        return self.command(verb, {word: value for word, _, value in entries})

    def word(self, node: Node, text: str) -> list[ObjectMoveStep]:
        word = keyword(text)
        if word in _WALKS:
            return self.repeated([_walk(word)], 1, node)
        if word == "wander":
            return self.repeated([Wander()], 1, node)
        if word in _VERBS:
            self.file.fault(node, f'{quoted(text)} needs a value, as in "{word}: ..."')
        elif (parts := re.split(r"[\s:]+", text, maxsplit=1))[0].lower() in _VERBS + _WALKS:
            self.file.fault(node, f"write {quoted(text)} as {quoted(': '.join(parts))}")
        else:
            self.file.fault(node, unknown("step", text, _VERBS + _WALKS))
        return []

    def command(self, verb: str, fields: dict[str, Node]) -> list[ObjectMoveStep]:
        file, value = self.file, fields[verb]
        step: ObjectMoveStep | None = None
        count = 1
        if verb == "repeat":
            if "steps" not in fields:
                file.fault(value, '"repeat" needs "steps"')
                return []
            steps = self.steps(fields["steps"])
            self.total -= len(steps)
            return self.repeated(steps, self.count(value), value)
        if verb in _SPECIALS:
            step, count = _walk(verb), self.count(value)
        elif verb == "step" or verb in DIRECTION_WORDS:
            move = self.direction(value) if verb == "step" else DIRECTION_WORDS[verb]
            count = self.count(fields.get("count") if verb == "step" else value)
            step = DirFace(move, self.direction(fields["face"])) if "face" in fields else Dir(move)
        elif verb in ROUTE_OPTIONS:
            step = read_route(file, verb, fields)
        elif verb == "face":
            step = Face(self.direction(value))
        elif verb == "cells_per_second":
            step = speed_of(self.pace(value))
        elif verb == "pause":
            step = Pause(self.seconds(value))
        elif verb == "speed":
            step = Speed(file.integer(value, "the milliseconds a cell", 0, _MAX_SPEED) or 0)
        elif verb == "anim_dir":
            animation = file.choice(value, "animation direction", _ANIMATIONS)
            step = AnimDir(animation or ObjectAnimDirection.FORWARD)
        else:
            x, y = file.point(value, f'"{verb}"', -_FAR, _FAR) or (0, 0)
            step = (Jump if verb == "jump" else Teleport)(x, y, file.flag(fields.get("rel")))
        return self.repeated([step], count, value)

    def direction(self, node: Node) -> FaceDirection:
        return self.file.choice(node, "direction", DIRECTION_WORDS) or FaceDirection.UNKNOWN

    def pace(self, node: Node) -> float:
        text = node.value.strip() if isinstance(node.value, str) else ""
        if DECIMAL.fullmatch(text) and _LEAST_PACE <= float(text) <= _MOST_PACE:
            return float(text)
        wanted = f"a number from {_LEAST_PACE} to {_MOST_PACE}, such as 2.5"
        self.file.fault(node, f"the cells a second must be {wanted}, not {node.describe()}")
        return 1

    def seconds(self, node: Node) -> float:
        text = node.value.strip() if isinstance(node.value, str) else ""
        if DECIMAL.fullmatch(text) and float(text) <= MAX_PAUSE:
            return float(text)
        wanted = f"from 0 to {MAX_PAUSE:,} seconds, such as 1.5"
        self.file.fault(node, f"a pause must be {wanted}, not {node.describe()}")
        return 0

    def count(self, node: Node | None) -> int:
        return 1 if node is None else self.file.integer(node, "a count", 0, MAX_STEPS) or 0

    def repeated(self, steps: list[ObjectMoveStep], count: int, node: Node) -> list[ObjectMoveStep]:
        # Steps that "repeat: 0" throws away were still made, so they still count.
        self.total += len(steps) * max(1, count)
        if self.total > MAX_STEPS:
            raise self.file.fatal(node.line, f"the file's plans have over {MAX_STEPS:,} steps")
        return steps * count


def _walk(word: str) -> ObjectMoveStep:
    return Special(_SPECIALS[word]) if word in _SPECIALS else Dir(DIRECTION_WORDS[word])


def _takes_time(steps: list[ObjectMoveStep]) -> bool:
    """Whether time passes in a round after the first, which starts at the plan's last speed."""
    speed = next((step.value for step in reversed(steps) if isinstance(step, Speed)), 1)
    for step in steps:
        if isinstance(step, Speed):
            speed = step.value
        walks = isinstance(step, Dir | DirFace | Special | Jump | RouteStep)
        if (walks and speed) or (isinstance(step, Pause) and step.seconds):
            return True
    return False
