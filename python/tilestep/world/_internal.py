"""What the rest of the kit needs of `world`, and users are not promised."""

from ._baseline import Baseline, SetUp, marks_of, relabelled
from ._chance import WORDS, packed_random
from ._differences import Table, applied, difference
from ._forms import Form, Joining, Labels, Mark, State, by_id, table
from ._hooks import Hook
from ._imprints import GameData, Imprints, made_from, new_imprint
from ._journal import PausedCommand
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
    "WORDS",
    "Alarm",
    "Baseline",
    "Completion",
    "Encode",
    "Form",
    "GameData",
    "Hook",
    "Imprints",
    "Joining",
    "Labels",
    "Mark",
    "Observer",
    "Order",
    "Part",
    "PausedCommand",
    "Reading",
    "Record",
    "SavedFields",
    "Scheduler",
    "SetUp",
    "State",
    "Table",
    "Texts",
    "Thing",
    "adds_nothing",
    "applied",
    "blank_state",
    "by_id",
    "canonical",
    "current_task",
    "difference",
    "expect",
    "in_order",
    "log",
    "made_from",
    "mapping",
    "marks_of",
    "new_imprint",
    "packed_random",
    "pair",
    "plain",
    "relabelled",
    "reshaped",
    "shape_of",
    "sorted_text",
    "table",
    "whole",
]  # fmt: skip
