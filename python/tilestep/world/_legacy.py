# ruff: noqa
# mypy: ignore-errors
"""The old private names of `world` and `grid`, until their last users have switched."""

from ..grid import DynamicLayer, GridFloor, GridTile, MapLayer, RoleFaceBinder
from . import _texts
from ._hooks import Hookable
from ._part import Order, Part
from ._parts import Parts, _GamePart
from ._task import Alarm, Completion, Task
from ._world import Observer, World
import operator


def alias(kind, **names):
    for old, new in names.items():
        setter = lambda self, value, new=new: setattr(self, new, value)
        setattr(kind, old, property(operator.attrgetter(new), setter))


alias(Completion, _time="time", _depth="depth", _scheduler="scheduler", _finish="finish")
alias(Task, _abort="abort", _step="step", _join="join", _waits_for="waits_for")
alias(World, _scheduler="scheduler", _states="state_parts._given", _things="state_parts.things")
alias(World, _dormant="state_parts._emptied", _was_pinned="state_parts.was_pinned")
alias(World, _handlers="command_queue._handlers", _commands="command_queue._waiting")
alias(GridFloor, _scheduler="scheduler")
alias(RoleFaceBinder, _capture="capture")
DynamicLayer._tiles = property(DynamicLayer.by_id)
DynamicLayer._display = None
DynamicLayer._update = lambda self, tile, num, face: tile.change_look(num, face)
DynamicLayer._announce = lambda self, name, _, *args: self.tell_hooks(name, *args)
Alarm.__init__ = lambda self, scheduler, snooze=None: Completion.__init__(self, scheduler)
World._auto_saves = False
World._checkers = {}


class _Before(Observer):
    def __init__(self, call):
        self.before_hooks = call


World._before_hooks = property(None, lambda self, it: self.attach_part(_Before, it and _Before(it)))


class _Makers(dict):
    def __setitem__(self, family, maker):
        class Kind(Part, part=family):
            make_part = staticmethod(maker)
            check_new_state = staticmethod(lambda data: World._checkers.get(family, id)(data))


World._makers = _Makers()


class _Old(_GamePart):
    def __init__(self, name, given):
        super().__init__(name, given)
        self.part_order = Order(given._restore_order // 10 + 1)
        self.part_is_optional = hasattr(given, "_restore_absent")
        self.part_shares = hasattr(given, "_capture")
        self.check_state = World._checkers.get(name, id)
        for new, old in dict(
            check_state="_check_snapshot",
            check_restorable="_check_restorable",
            capture_state="_capture",
            state_text="_text",
            living_things="_pinned",
            empty_state="_restore_absent",
        ).items():
            if hasattr(given, old):
                setattr(self, new, getattr(given, old))


def add(self, name, part, add=Parts.add):
    add(self, name, part)
    if not isinstance(part, Part) and hasattr(part, "_restore_order"):
        self._parts[name] = _Old(name, part)


def make(self, world, names, make=Parts.make):
    make(self, world, [name for name in names if name.startswith("floor:")])
    for name in names:
        if name not in self and hasattr(self.things.get(name), "_reopen"):
            self.things[name]._reopen()
    make(self, world, names)


Parts.add, Parts.make = add, make
