"""# Steering, turns and fog

Steps, plans, movers and controllers, and the tiles that have them.
"""

from . import _journeys  # noqa: F401  It registers how each route step unfolds.
from ._crowd.crowd import Crowd
from ._crowd.events import CrowdEvents
from ._fog import Fog
from ._movers.controller import MoverController
from ._movers.endings import EndReason
from ._movers.mover import MoverBusyError, ObjectMovable, ObjectMover
from ._movers.plans import Plan, load_plans
from ._movers.route_steps import Follow, MoveTo, Wander, WhenBlocked
from ._movers.steps import (
    AnimDir,
    Dir,
    DirFace,
    Face,
    Jump,
    Motion,
    ObjectAnimDirection,
    ObjectMoveStep,
    ObjectMoveType,
    ObjectSpecialStep,
    Pause,
    Slide,
    Special,
    Speed,
    Teleport,
)
from ._movers.tiles import DynamicTile, DynamicTileMover, Floor
from ._movers.unfolding import RouteReport
from ._rules.hero import AutoSaveMoment, HeroMover
from ._rules.occupancy import Pushing
from ._rules.party import Party
from ._rules.realm import CellRuleChanged, DefaultHeroMoveTopImpl, Realm, Terrain, Trigger, Walker
from ._rules.rule_book import RuleBook, Stairs, TileRule
from ._rules.rule_file import load_rules
from ._rules.top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoverConfig,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
    PassPredicate,
)
from ._rules.triggers import TriggerEvent
from ._rules.turns import Timing
from ._steering import Steering
from ._turn_order import TurnOrder

__all__ = [
    "AnimDir",
    "AutoSaveMoment",
    "BlockReason",
    "Blocked",
    "CellRuleChanged",
    "Crowd",
    "CrowdEvents",
    "DefaultHeroMoveTopImpl",
    "Dir",
    "DirFace",
    "DynamicTile",
    "DynamicTileMover",
    "EndReason",
    "Face",
    "Floor",
    "Fog",
    "Follow",
    "HeroMoveCode",
    "HeroMoveTopHandler",
    "HeroMoveTopImpl",
    "HeroMover",
    "HeroMoverConfig",
    "Jump",
    "Motion",
    "MoveTo",
    "MoverBusyError",
    "MoverController",
    "ObjectAnimDirection",
    "ObjectMovable",
    "ObjectMoveStep",
    "ObjectMoveType",
    "ObjectMover",
    "ObjectSpecialStep",
    "Party",
    "PassPredicate",
    "Pause",
    "Plan",
    "Pushing",
    "Realm",
    "RouteReport",
    "RuleBook",
    "Slide",
    "Special",
    "Speed",
    "Stairs",
    "Steering",
    "Teleport",
    "Terrain",
    "TileRule",
    "Timing",
    "Trigger",
    "TriggerEvent",
    "TurnOrder",
    "Walker",
    "Wander",
    "WhenBlocked",
    "load_plans",
    "load_rules",
]
