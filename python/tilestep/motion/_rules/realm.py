"""The rules of one world: its floors' terrains, its walkers and hero, triggers and turns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..._data.words import quoted, unknown
from ..._unpromised import Internal, internal
from ...grid import GridFloor
from ...paths import Diagonals
from ...world import Hookable, World
from ...world._plain import plain
from ...world._texts import Encode, adds_nothing, mapping
from .._movers.tiles import DynamicTile
from .default_top import DefaultHeroMoveTopImpl
from .player_moves import PlayerMoves
from .pushing import Pushing
from .realm_restore import restore_floors
from .rule_book import RuleBook
from .terrain import Terrain
from .triggers import Trigger
from .turns import Timing, Turns
from .walker import Walker

if TYPE_CHECKING:
    from .._crowd.clock import CrowdClock

_STATE = "realm"


@dataclass(frozen=True, slots=True)
class Referee:
    """What the walkers of a realm share."""

    turns: Turns
    moves: PlayerMoves
    top: DefaultHeroMoveTopImpl


class Realm(Hookable, hooks=("on_turn", "on_change_floor", "on_blocked", "on_add_walker")):
    """Holds a world's floors and walkers to tile rules. A world has at most one.

    `load_floor(name)` makes a floor that stairs lead to and the world does not have yet. With
    `rest_other_floors`, monsters and looping plans rest on the floors where the hero is not.
    Its hooks, none of them awaited, are `on_turn(realm)`, `on_change_floor(walker, old, new)`,
    `on_blocked(walker, blocked)` and `on_add_walker(walker)`.
    """

    _restore_order = 10

    def __init__(
        self,
        world: World,
        rules: RuleBook | None = None,
        *,
        timing: Timing = Timing.REAL_TIME,
        diagonals: Diagonals = Diagonals.NO_CORNER_CUTTING,
        load_floor: Callable[[str], GridFloor[DynamicTile]] | None = None,
        rest_other_floors: bool = False,
    ) -> None:
        if not isinstance(rules, RuleBook | None):
            raise TypeError(f"rules must be a RuleBook, as load_rules gives, not {rules!r}")
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        self._rules = rules or RuleBook()
        self.diagonals = Diagonals(diagonals)
        """Whether a diagonal step is allowed, and may cut a corner."""
        self.load_floor = load_floor
        self._rest_other_floors = bool(rest_other_floors)
        self._terrains: dict[str, Terrain] = {}
        # Those that a restore took away, and that a later one may bring back.
        self._spare_terrains: dict[str, Terrain] = {}
        self._handlers: dict[str, Callable[[Trigger], object]] = {}
        self._for_anyone: set[str] = set()
        self._hero: Walker | None = None
        self._crowd_clock: CrowdClock | None = None
        self._turns = Turns(self, timing)
        self._moves = PlayerMoves()
        self._top = DefaultHeroMoveTopImpl(self)
        self.referee: Internal[Referee] = Referee(self._turns, self._moves, self._top)
        if world.has_state(_STATE):
            raise ValueError("this world already has a realm; Realm.of(world) finds it")
        world.add_state(_STATE, self)

    @staticmethod
    def of(world: World) -> Realm | None:
        """A world's realm, if it has one."""
        realm = world._states.get(_STATE)
        return realm if isinstance(realm, Realm) else None

    @property
    def rules(self) -> RuleBook:
        """The rules for all floors."""
        return self._rules

    @property
    def hero(self) -> Walker | None:
        """The player's walker, until its tile is deleted."""
        return None if self._hero is None or self._hero.tile._deleted else self._hero

    @property
    def timing(self) -> Timing:
        """Real time or turns. It may be changed at any time."""
        return self._turns.timing

    @timing.setter
    def timing(self, timing: Timing) -> None:
        self._turns.timing = Timing(timing)
        self._turns.release_all()

    @property
    def rest_other_floors(self) -> bool:
        """Whether monsters and looping plans rest on the floors where the hero is not."""
        return self._rest_other_floors

    @property
    def turn(self) -> int:
        """The number of turns that have begun."""
        return self._turns.count

    @property
    def unhandled_triggers(self) -> frozenset[str]:
        """The triggers that its rules name and that have no handler."""
        named = set(self._rules.triggers)
        for terrain in self._open_terrains():
            named |= RuleBook(terrain.rules.tiles, {"": terrain._cells}).triggers
        return frozenset(named - self._handlers.keys())

    def add_floor(self, floor: GridFloor[DynamicTile], rules: RuleBook | None = None) -> Terrain:
        """A floor's terrain, made if need be. `rules` are its own, on top of the realm's."""
        if floor._listed_in is not self.world:
            raise ValueError(f"floor {quoted(floor.name)} is closed, or not in this realm's world")
        terrain = self._terrains.get(floor.name)
        if terrain is None or terrain.floor is not floor:
            terrain = Terrain(self, floor, self._rules | (rules or RuleBook()))
            self._terrains[floor.name] = terrain
        elif rules is not None:
            terrain._use(self._rules | rules)
        return terrain

    def terrain(self, floor: str) -> Terrain:
        """The terrain of the world's floor of this name, or else of the one from `load_floor`."""
        states = self.world._states
        found = states.get(f"floor:{floor}")
        if isinstance(found, GridFloor):
            return self.add_floor(found)
        if self.load_floor is not None:
            return self.add_floor(self.load_floor(floor))
        names = [part.name for part in states.values() if isinstance(part, GridFloor)]
        raise KeyError(unknown("floor", floor, names))

    def add(
        self,
        tile: DynamicTile,
        *,
        size: tuple[int, int] = (1, 1),
        groups: Iterable[str] = ("default",),
        pushing: Pushing = Pushing.NONE,
        pushable: bool | None = None,
        waits: bool = False,
        takes_turns: bool = True,
    ) -> Walker:
        """Put a tile at rest under the rules. Walkers that share one of `groups` block each other.

        `pushable` is by default what its tile's rule says. One that `waits` stands until another
        has left its way, where otherwise its run would end.
        """
        if not isinstance(tile, DynamicTile):
            raise TypeError(f"a realm takes a dynamic tile, not {tile!r}")
        if tile.deleted:
            raise ValueError(f"{tile!r} was deleted or turned static")
        if tile.walker is not None:
            raise ValueError(f"{tile!r} is under the rules already; use tile.walker")
        terrain, pushing = self.add_floor(tile.layer.map_layer.floor), Pushing(pushing)
        walker = tile._walker = tile._watcher = Walker(terrain, tile, size, groups)
        walker.pushing, walker.waits, walker.takes_turns = pushing, waits, takes_turns
        walker.pushable = terrain.rules.rule_of(tile.num).pushable if pushable is None else pushable
        if walker.mover._hero.top is None:
            walker.mover.use_top_implementation(self._top)
        walker._hold()
        self.world._scheduler.notify(self._hooks["on_add_walker"], walker)
        return walker

    def add_hero(
        self,
        tile: DynamicTile,
        *,
        size: tuple[int, int] = (1, 1),
        groups: Iterable[str] = ("default",),
        pushing: Pushing = Pushing.SINGLE,
    ) -> Walker:
        """Make a tile the hero, who sets off every trigger, takes stairs and begins the turns.

        A tile that is a walker already keeps its settings. The former hero stays a walker.
        """
        self._hero = tile.walker or self.add(tile, size=size, groups=groups, pushing=pushing)
        self._turns.release_all()
        return self._hero

    def on_trigger(
        self, name: str, handler: Callable[[Trigger], object], *, anyone: bool = False
    ) -> None:
        """Set a trigger's handler, plain or async: for the hero, or for `anyone`, boxes too."""
        if not callable(handler):
            raise TypeError(f"the trigger {quoted(name)} needs a function, not {handler!r}")
        self._handlers[name] = handler
        (self._for_anyone.add if anyone else self._for_anyone.discard)(name)

    async def pass_turn(self) -> None:
        """Let the others act while the hero stays. In real time it does nothing."""
        if (hero := self.hero) is not None and self._turns.binds(hero):
            await hero.rest()

    def snapshot(self) -> dict[str, Any]:
        """Its settings, turn, hero and terrains as plain data."""
        floors = {t.floor.name: t.snapshot() for t in self._open_terrains()}
        return self._settings() | {"floors": floors}

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. The world calls it, after it has restored the floors."""
        self._turns.restore(Timing(data["timing"]), int(data["turn"]))
        self.diagonals = Diagonals[data["diagonals"].upper()]
        restore_floors(self, data["floors"], data["hero"])
        self._moves._expected = None

    def _settings(self) -> dict[str, Any]:
        return {
            "timing": self.timing.value,
            "diagonals": self.diagonals.name.lower(),
            "turn": self.turn,
            "hero": self.hero and self.hero.tile.id,
        }

    def _capture(self) -> Any:
        if not adds_nothing(type(self), Realm):
            return plain(self.snapshot())
        floors = {t.floor.name: t._capture() for t in self._open_terrains()}
        return self._settings() | {"floors": floors}

    def _text(self, encode: Encode, *, tile_rules: bool = True) -> bytes:
        if not adds_nothing(type(self), Realm):
            return encode(self.snapshot())
        terrains = self._open_terrains()
        floors = mapping({t.floor.name: t._text(tile_rules=tile_rules) for t in terrains})
        return mapping({k: encode(it) for k, it in self._settings().items()} | {"floors": floors})

    def _restore_absent(self) -> None:
        self._turns.restore(self.timing, 0)
        restore_floors(self, {}, None)

    @property
    def _cuts_corners(self) -> bool:
        return self.diagonals is Diagonals.CORNER_CUTTING

    @internal
    def only_awake(self) -> Terrain | None:
        """The hero's terrain, if all others rest."""
        return self._only_awake()

    @internal
    def open_terrains(self) -> list[Terrain]:
        """Those whose floors are in the world."""
        return self._open_terrains()

    def _only_awake(self) -> Terrain | None:
        """The hero's terrain, if all others rest."""
        hero = self.hero if self._rest_other_floors else None
        return None if hero is None else hero._terrain

    def _open_terrains(self) -> list[Terrain]:
        return [t for t in self._terrains.values() if t.floor._listed_in is not None]


World._makers[_STATE] = lambda world, name: Realm(world)
