"""What the rest of the kit needs of motion, and users are not promised."""

import typing as _typing

from .. import _lazy
from ._movers.plans import plan_reader, read_plans
from ._rules.footprints import cells_ahead
from ._rules.hero import set_auto_saves
from ._rules.player_moves import in_trigger
from ._rules.realm import MAX_SIDE
from ._rules.routes import find_route
from ._rules.rule_book import FLAGS, MAX_COST, ONWARD, SIDES, TRIGGERS
from ._rules.rule_file import (
    RULE_KEYS,
    RULE_SECTIONS,
    read_rule,
    read_rules,
    read_tile_rule,
    stray_floors,
)

if _typing.TYPE_CHECKING:
    from ._crowd.arrays import CHANGES, POSE, STEPPING, poses_in
    from ._crowd.members import Members
    from ._crowd.placing import pick, within
    from ._crowd.tracks import Ways

__all__ = [
    "CHANGES", "FLAGS", "MAX_COST", "MAX_SIDE", "ONWARD", "POSE", "RULE_KEYS",
    "RULE_SECTIONS", "SIDES", "STEPPING", "TRIGGERS", "Members", "Ways",
    "cells_ahead", "find_route", "in_trigger", "pick", "plan_reader", "poses_in",
    "read_plans", "read_rule", "read_rules", "read_tile_rule", "set_auto_saves",
    "stray_floors", "within",
]  # fmt: skip

_lazy.defer()
