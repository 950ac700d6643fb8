"""What the rest of the kit needs of `world`, and users are not promised."""

from ._hooks import Hook
from ._part import Order, Part
from ._parts import Reading
from ._plain import canonical, expect, in_order, pair, plain, whole
from ._records import Record, Thing
from ._scheduler import EDITION, Scheduler
from ._shapes import reshaped, shape_of
from ._task import LOOP_LIMIT, Alarm, Completion, current_task, log
from ._texts import Encode, SavedFields, Texts, adds_nothing, mapping, sorted_text
from ._world import SECOND, Observer, blank_state

__all__ = [
    "EDITION",
    "LOOP_LIMIT",
    "SECOND",
    "Alarm",
    "Completion",
    "Encode",
    "Hook",
    "Observer",
    "Order",
    "Part",
    "Reading",
    "Record",
    "SavedFields",
    "Scheduler",
    "Texts",
    "Thing",
    "adds_nothing",
    "blank_state",
    "canonical",
    "current_task",
    "expect",
    "in_order",
    "log",
    "mapping",
    "pair",
    "plain",
    "reshaped",
    "shape_of",
    "sorted_text",
    "whole",
]  # fmt: skip
