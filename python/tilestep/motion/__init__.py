"""Steps, plans, movers and controllers, and the tiles that have them."""

from ._crowd import Crowd, CrowdEvents
from ._movers.controller import MoverController
from ._movers.endings import EndReason
from ._movers.mover import MoverBusyError, ObjectMovable, ObjectMover
from ._movers.plans import Plan, load_plans
from ._movers.routes import Follow, MoveTo, RouteReport, Wander, WhenBlocked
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
    Slide,
    Special,
    Speed,
    Teleport,
)
from ._movers.tiles import DynamicTile, DynamicTileMover, Floor
from ._rules.default_top import DefaultHeroMoveTopImpl
from ._rules.hero import HeroMover
from ._rules.hero_config import AutoSaveMoment, HeroMoverConfig
from ._rules.pushing import Pushing
from ._rules.realm import Realm
from ._rules.rule_book import RuleBook, Stairs, TileRule
from ._rules.rule_file import load_rules
from ._rules.terrain import CellRuleChanged, Terrain
from ._rules.top import (
    Blocked,
    BlockReason,
    HeroMoveCode,
    HeroMoveTopHandler,
    HeroMoveTopImpl,
    PassPredicate,
)
from ._rules.triggers import Trigger, TriggerEvent
from ._rules.turns import Timing
from ._rules.walker import Walker
from ._steering import Steering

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
