"""Steps, plans, movers and controllers, and the tiles that have them."""

from ._controller import MoverController
from ._crowd import Crowd, CrowdEvents
from ._default_top import DefaultHeroMoveTopImpl
from ._endings import EndReason
from ._hero import HeroMover
from ._hero_config import AutoSaveMoment, HeroMoverConfig
from ._mover import MoverBusyError, ObjectMovable, ObjectMover
from ._plans import Plan, load_plans
from ._pushing import Pushing
from ._realm import Realm
from ._routes import Follow, MoveTo, RouteReport, Wander, WhenBlocked
from ._rule_file import load_rules
from ._rules import RuleBook, Stairs, TileRule
from ._steering import Steering
from ._steps import (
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
    Slide,
    Special,
    Speed,
    Teleport,
)
from ._terrain import CellRuleChanged, Terrain
from ._tiles import DynamicTile, DynamicTileMover, Floor
from ._top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
    PassPredicate,
)
from ._triggers import Trigger, TriggerEvent
from ._turns import Timing
from ._walker import Walker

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
    "PassPredicate",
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
    "Walker",
    "Wander",
    "WhenBlocked",
    "load_plans",
    "load_rules",
]
