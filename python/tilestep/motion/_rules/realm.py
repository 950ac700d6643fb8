"""The rules as games see them: a realm, its terrains and its walkers.

These classes name one another in what they promise, so they share a file. The work is done by
the modules below them, which know a walker as an `Occupant` and a terrain as an `Occupancy`.
"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import asdict, field
from functools import cache, partial
from operator import attrgetter, index
from typing import Any, cast

from ..._data.words import quoted, unknown
from ..._dataclass import dataclass
from ..._unpromised import Internal, internal
from ...grid import Cell, FaceDirection, FaceHandler, GridFloor, MapLayer
from ...paths import Diagonals, PathMap, Route
from ...paths._internal import core
from ...world import Change, Hookable, HookController, World
from ...world._internal import (
    Encode,
    Imprints,
    Order,
    Part,
    SavedFields,
    Texts,
    adds_nothing,
    canonical,
    made_from,
    plain,
)
from .._movers.resuming import Tiles, resume
from .._movers.steps import DIRS, Slide
from .._movers.tiles import DynamicTile
from .footprints import Size, cells_ahead
from .form import RealmForm
from .hero import AutoSaveMoment, HeroMover, HeroSteps
from .obstacles import Obstacles
from .occupancy import Claim, Occupancy, Occupant, Pushing, Verdict
from .party import Party, read_membership
from .player_moves import PlayerMoves
from .routes import routes_within
from .rule_book import ONWARD, RuleBook, RuleRows, Stairs, TileRule, rule_from_snapshot
from .rule_map import RuleMap, Source
from .stairs import floor_beside, free_cell, is_walled, other_stairs, stairs_at
from .top import Blocked, HeroMoveCode, HeroMoverConfig, HeroMoveTopHandler, PassPredicate, may_push
from .triggers import TriggerEvent, Triggers
from .turns import Timing, Turns
from .verdicts import Referee, meets_nothing

MAX_SIDE = 64

_HOOKS = ("on_turn", "on_change_floor", "on_blocked", "on_add_walker")
_WALKER_FIELDS = SavedFields(
    tile="tile._id", size="_size", groups=("_groups", sorted),
    pushing=("pushing", attrgetter("_value_")), pushable=("pushable", bool), waits=("waits", bool),
    takes_turns=("takes_turns", bool), lifted="lifted", target="claim.target", load="claim.boxes",
    last_turn="last_turn", storey="_storey", stranded="stranded", party="membership",
)  # fmt: skip


class Realm(
    Hookable, Part, hooks=_HOOKS, part="realm", order=Order.REALM, shares=True, form=RealmForm()
):
    """Applies the rules of tiles to a world's floors and walkers. A world has at most one.

    `load_floor(name)` makes a floor that stairs lead to and the world does not have yet. With
    `rest_other_floors`, monsters and looping plans rest on the floors where the hero is not.
    With `fast_routes`, its walkers search as `PathMap.find` does with `fast`.
    Its hooks, none of them awaited, are `on_turn(realm)`, `on_change_floor(walker, old, new)`,
    `on_blocked(walker, blocked)` and `on_add_walker(walker)`.
    """

    def __init__(
        self,
        world: World,
        rules: RuleBook | None = None,
        *,
        timing: Timing = Timing.REAL_TIME,
        diagonals: Diagonals = Diagonals.NO_CORNER_CUTTING,
        load_floor: Callable[[str], GridFloor[DynamicTile]] | None = None,
        rest_other_floors: bool = False,
        fast_routes: bool = False,
    ) -> None:
        if not isinstance(rules, RuleBook | None):
            raise TypeError(f"rules must be a RuleBook, as load_rules gives, not {rules!r}")
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        self._rules = rules or RuleBook()
        self.diagonals = Diagonals(diagonals)
        """Whether a diagonal step is allowed, and may cut a corner."""
        self._fast_routes = bool(fast_routes)
        self.load_floor = load_floor
        self.floor_order: list[str] = []
        """The floors as `next` and `previous` stairs count them. If empty: as they were made."""
        self._terrains: dict[str, Terrain] = {}
        # Those that a restore took away, and that a later one may bring back.
        self._spare_terrains: dict[str, Terrain] = {}
        # By their stamps, the `texts` of the terrains.
        self._texts: dict[object, tuple[str, bytes, bytes, bytes]] = {}
        self._imprints = Imprints()
        scheduler = world.scheduler
        self._turns = turns = Turns(
            scheduler,
            timing,
            bool(rest_other_floors),
            lambda: self.notify_hooks(scheduler, "on_turn", self),
        )
        self.referee: Internal[Referee] = Referee(
            turns,
            PlayerMoves(),
            Triggers(turns),
            DefaultHeroMoveTopImpl(self),
            lambda *args: self.notify_hooks(scheduler, "on_blocked", *args),
            Party(world, turns, self.add),
        )
        if world.has_state(self.part_name):
            raise ValueError("this world already has a realm; Realm.of(world) finds it")
        world.add_state(self.part_name, self)

    @staticmethod
    def of(world: World) -> Realm | None:
        """A world's realm, if it has one."""
        return world.part(Realm)

    @property
    def rules(self) -> RuleBook:
        """The rules for all floors."""
        return self._rules

    @property
    def hero(self) -> Walker | None:
        """The player's walker, until its tile is deleted."""
        hero: Any = self._turns.chosen
        return None if hero is None or hero.tile.deleted else hero

    @property
    def party(self) -> Party:
        """Those who trail the hero."""
        return self.referee.party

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
        return self._turns.others_rest

    @property
    def fast_routes(self) -> bool:
        """Whether its walkers take whichever of the cheapest routes is found soonest."""
        return self._fast_routes

    @property
    def turn(self) -> int:
        """The number of turns that have begun."""
        return self._turns.count

    @property
    def unhandled_triggers(self) -> frozenset[str]:
        """The triggers that its rules name and that have no handler."""
        named = set(self._rules.triggers)
        for terrain in self.open_terrains():
            named |= RuleBook(terrain.rules.tiles, {"": terrain.cell_rules}).triggers
        triggers = self.referee.triggers
        return frozenset(map(triggers.name_in, named)).difference(triggers.handlers)

    def add_floor(self, floor: GridFloor[DynamicTile], rules: RuleBook | None = None) -> Terrain:
        """A floor's terrain, made if need be. `rules` are its own, on top of the realm's."""
        if floor.world is not self.world or not floor.is_in_world:
            raise ValueError(f"floor {quoted(floor.name)} is closed, or not in this realm's world")
        terrain = self._terrains.get(floor.name)
        if terrain is None or terrain.floor is not floor:
            terrain = Terrain(self, floor, self._rules | (rules or RuleBook()))
            self._terrains[floor.name] = terrain
        elif rules is not None:
            terrain.occupancy.map.use(self._rules | rules)
        return terrain

    def terrain(self, floor: str) -> Terrain:
        """The terrain of the world's floor of this name, or else of the one from `load_floor`."""
        if (known := self._terrains.get(floor)) is not None and known.floor.is_in_world:
            return known
        if isinstance(found := self.world.get_state(f"floor:{floor}"), GridFloor):
            return self.add_floor(found)
        if self.load_floor is not None:
            return self.add_floor(self.load_floor(floor))
        names = [it.name for it in self.world.state_parts.of_kind(GridFloor)]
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
        walker = Walker(terrain, tile, size, groups)
        walker.pushing, walker.waits, walker.takes_turns = pushing, waits, takes_turns
        walker.pushable = terrain.rules.rule_of(tile.num).pushable if pushable is None else pushable
        self.notify_hooks(self.world.scheduler, "on_add_walker", walker)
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
        hero = tile.walker or self.add(tile, size=size, groups=groups, pushing=pushing)
        self.party.remove(tile)
        self._turns.chosen = hero
        self._turns.release_all()
        return hero

    def on_trigger(
        self, name: str, handler: Callable[[Trigger], object], *, anyone: bool = False
    ) -> None:
        """Set a trigger's handler, plain or async: for the hero, or for `anyone`, boxes too."""
        if not callable(handler):
            raise TypeError(f"the trigger {quoted(name)} needs a function, not {handler!r}")
        triggers = self.referee.triggers
        triggers.handlers[name] = lambda found: handler(Trigger(*found))  # type: ignore[arg-type]
        (triggers.for_anyone.add if anyone else triggers.for_anyone.discard)(name)

    async def pass_turn(self) -> None:
        """Let the others act while the hero stays. In real time it does nothing."""
        if (hero := self.hero) is not None and self._turns.binds(hero):
            await hero.rest()

    def snapshot(self) -> dict[str, Any]:
        """Its settings, turn, hero and terrains as plain data."""
        floors = {t.floor.name: t.snapshot() for t in self.open_terrains()}
        return self._settings() | {"floors": floors}

    def restore(self, data: Mapping[str, Any]) -> None:
        """Take the state of a `snapshot`. The world calls it, after it has restored the floors."""
        self._turns.restore(Timing(data["timing"]), int(data["turn"]))
        self.diagonals = Diagonals[data["diagonals"].upper()]
        self._restore_floors(data["floors"], data["hero"])
        self.referee.moves.expected = None

    @internal
    def only_awake(self) -> Terrain | None:
        """The hero's terrain, if all others rest."""
        hero = self.hero if self._turns.others_rest else None
        return None if hero is None else hero.terrain

    @internal
    def open_terrains(self) -> list[Terrain]:
        """Those whose floors are in the world."""
        return [t for t in self._terrains.values() if t.floor.is_in_world]

    @internal
    def capture_state(self) -> Any:
        if not adds_nothing(type(self), Realm):
            return plain(self.snapshot())
        floors = {t.floor.name: t.capture() for t in self.open_terrains()}
        return self._settings() | {"floors": floors}

    @internal
    def baseline_state(self) -> Any:
        tiles = RuleRows({(num,): rule for num, rule in self._rules.tiles.items()}).data
        cells = {floor: RuleRows(rules).data for floor, rules in self._rules.cells.items()}
        return self.capture_state() | {"book": {"tiles": tiles, "cells": cells}}

    @internal
    def state_text(self, encode: Encode, *, tile_rules: bool = True) -> bytes:
        if not adds_nothing(type(self), Realm):
            return encode(self.snapshot())
        terrains, old = self.open_terrains(), self._texts
        pairs = zip(self._imprints.stamps(terrains), terrains, strict=True)
        self._texts = {stamp: old.get(stamp) or terrain.texts() for stamp, terrain in pairs}
        # The rules of tiles are long, so they are copied only once.
        start, end = canonical(self._settings() | {"floors": {}}).split(b"{}")
        pieces: list[bytes] = []
        for _, head, rules, tail in sorted(self._texts.values()):
            pieces += b",", head, rules if tile_rules else b"null", tail
        return b"".join([start, b"{", *pieces[1:], b"}", end])

    @internal
    def empty_state(self) -> None:
        self._turns.restore(self.timing, 0)
        self._restore_floors({}, None)

    def _settings(self) -> dict[str, Any]:
        return {
            "timing": self.timing.value,
            "diagonals": self.diagonals.name.lower(),
            "turn": self.turn,
            "hero": self.hero and self.hero.tile.id,
        }

    def _restore_floors(self, floors: Mapping[str, Any], hero: int | None) -> None:
        """Restore the terrains, who is a walker and the hero; then set going what goes on."""
        tiles: dict[int, DynamicTile] = {}
        for floor in self.world.state_parts.of_kind(GridFloor):
            for layer in floor.layers_as_added:
                tiles.update(layer.dynamic_layer.by_id())
        kept = self._untouched(floors)
        for name, terrain in self._terrains.items():
            if name not in kept:
                terrain.occupancy.clear()
        self._spare_terrains |= self._terrains
        self._terrains = {}
        rows: dict[int, tuple[Terrain, Mapping[str, Any]]] = {}
        for name in sorted(floors):
            terrain = self._bring_back(name)
            terrain.restore_rules(floors[name])
            rows |= {row["tile"]: (terrain, row) for row in floors[name]["walkers"]}
        for id, tile in tiles.items():
            if id not in rows and tile.walker is not None:
                tile.walker.withdraw()
        if missing := ({*rows, hero} - {*tiles, None}):
            raise ValueError(f"the walkers {sorted(map(str, missing))} are on no floor")
        added = [tiles[id] for id in sorted(rows) if tiles[id].walker is None]
        still = {walker.tile.id: walker for walkers in kept.values() for walker in walkers}
        walkers = [still.get(id) or Walker.restored(tiles[id], *rows[id]) for id in sorted(rows)]
        self._turns.chosen = None if hero is None else tiles[hero].walker
        self.party.restore(walkers)
        for tile in added:
            self.notify_hooks(self.world.scheduler, "on_add_walker", tile.walker)
        for walker in walkers:
            if walker.tile.id not in still:
                walker.go_on(tiles)

    def _untouched(self, floors: Mapping[str, Any]) -> dict[str, tuple[Walker, ...]]:
        """By floor, the walkers that a restore may leave alone: all there are idle and the same."""
        idle, kept = self.world.state_parts.untouched, {}
        for name, terrain in self._terrains.items():
            walkers = terrain.walkers
            is_idle = all(it.tile.id in idle and it.claim is None for it in walkers)
            if walkers and is_idle and terrain.capture() == floors.get(name):
                kept[name] = walkers
        return kept

    def _bring_back(self, name: str) -> Terrain:
        floor = self.world.get_state(f"floor:{name}")
        if not isinstance(floor, GridFloor):
            raise ValueError(f"there are rules for a floor {name!r}, but no such floor")
        spare = self._spare_terrains.get(name)
        if spare is not None and spare.floor is floor:
            self._terrains[name] = self._spare_terrains.pop(name)
        return self.add_floor(floor)


@dataclass(frozen=True, slots=True)
class CellRuleChanged(Change):
    """A cell has another rule of its own, or none."""

    terrain: Terrain
    x: int
    y: int
    old: TileRule | None
    new: TileRule | None


class Terrain:
    """A floor under a realm's rules, from `Realm.add_floor`. It follows every edit of the floor.

    A cell's rule is that of its static tiles, from back to front, and then its own.
    """

    def __init__(self, realm: Realm, floor: GridFloor[DynamicTile], rules: RuleBook) -> None:
        self.realm = realm
        """The realm that it belongs to."""
        self.floor = floor
        """The floor that it gives a meaning to."""
        _teach_c()
        self._map = RuleMap(floor, rules, partial(getattr, realm, "diagonals"), realm.fast_routes)
        self.occupancy: Internal[Occupancy] = Occupancy(self._map, realm.referee.turns.step_ended)
        self._texts = Texts()

    def __repr__(self) -> str:
        return f'<Terrain of floor "{self.floor.name}">'

    @property
    def rules(self) -> RuleBook:
        """The rules that it was given: the realm's, and the floor's own."""
        return self._map.rules

    @property
    def path_map(self) -> PathMap:
        """The floor for paths and sight, with boxes as walls. A resize makes a new one."""
        return self._map.path_map()

    @property
    def walkers(self) -> tuple[Walker, ...]:
        """Those on the floor, oldest tile first."""
        return self.occupancy.walkers()  # type: ignore[return-value]

    def walkers_at(self, x: int, y: int) -> tuple[Walker, ...]:
        """Those who stand on a cell or have reserved it, oldest tile first."""
        return self.occupancy.at((x, y))  # type: ignore[return-value]

    def in_bounds(self, x: int, y: int) -> bool:
        """Whether a cell lies in the box around all the layers."""
        return self._map.in_bounds(x, y)

    def rule_at(self, x: int, y: int, storey: int = 0) -> TileRule:
        """The rule of a cell's static tiles, together with its own. An empty storey is solid."""
        return self._map.rule_at(x, y, storey)

    def set_cell_rule(self, x: int, y: int, rule: TileRule | None) -> None:
        """Give a cell a rule of its own, in place of any that it has. None takes it away."""
        if not isinstance(rule, TileRule | None):
            raise TypeError(f"expected a TileRule or None, not {rule!r}")
        x, y = index(x), index(y)
        if (old := self._map.set_cell_rule((x, y), rule)) != rule:
            self.floor.journal.write(CellRuleChanged(self, x, y, old, rule))

    @made_from("rule_rows", inside=["occupancy._walkers"])
    def snapshot(self) -> dict[str, Any]:
        """Its rules and its walkers as plain data."""
        tiles, cells = (json.loads(rows.text) for rows in self._map.rows())
        return {"tiles": tiles, "cells": cells, "walkers": [it.snapshot() for it in self.walkers]}

    @property
    @internal
    def cell_rules(self) -> Mapping[Cell, TileRule]:
        """The rules that cells have of their own."""
        return self._map.cells

    @internal
    def sources(self, x: int, y: int) -> list[Source]:
        """Each rule on a cell with its layer, number and dynamic tile."""
        return self.occupancy.sources(x, y)

    @property
    @internal
    def rule_rows(self) -> tuple[RuleRows, RuleRows]:
        """The rules of tiles and of cells, as its snapshot has them."""
        return self._map.rows()

    @internal
    def capture(self) -> dict[str, Any]:
        """Its snapshot, with no trip through JSON for the rules, which are most of it."""
        (tiles, cells), walkers = self._map.rows(), self._texts.captures(self.walkers)
        return {"tiles": tiles.data, "cells": cells.data, "walkers": walkers}

    @internal
    def texts(self) -> tuple[str, bytes, bytes, bytes]:
        """Its name, and its entry in the realm's JSON: before, in and after the rules of tiles."""
        (tiles, cells), name = self._map.rows(), self.floor.name
        head = b'%b:{"cells":%b,"tiles":' % (canonical(name), cells.text)
        return name, head, tiles.text, b',"walkers":%b}' % self._texts.rows(self.walkers, canonical)

    @internal
    def restore_rules(self, data: Mapping[str, Any]) -> None:
        """Take the rules of a snapshot. The journal hears of each cell that differs."""
        tile_rules, cell_rules = self._map.rows()
        if data["tiles"] != tile_rules.data:
            tiles = {num: rule_from_snapshot(rule) for num, rule in data["tiles"]}
            self._map.use(RuleBook(tiles, self.rules.cells), self._map.cells)
        if data["cells"] != cell_rules.data:
            cells = {(x, y): rule_from_snapshot(rule) for x, y, rule in data["cells"]}
            for x, y in sorted(cells.keys() | self._map.cells.keys()):
                self.set_cell_rule(x, y, cells.get((x, y)))


class Walker(Occupant):
    """A tile that follows a realm's rules. It comes from `Realm.add`, and is `tile.walker`.

    `pushing`, `pushable`, `waits` and `takes_turns` are as in `Realm.add`, and may be changed.
    """

    _terrain: Terrain

    def __init__(
        self, terrain: Terrain, tile: DynamicTile, size: Size, groups: Iterable[str]
    ) -> None:
        super().__init__()
        shape = _checked_shape(size, groups)
        _check_fit(shape[0], terrain.floor)
        self.realm: Realm = terrain.realm
        """The realm that it belongs to."""
        self.tile = tile
        self.mover: HeroMover = HeroMover.of(tile)
        """The mover of its tile."""
        # What `interact()` does to it, beside its tile's triggers. An NPC sets it.
        self.interact_handler: Internal[Callable[[Walker], Awaitable[bool]] | None] = None
        # What `hero.attack` does. A player's actor sets it, and announces the move if it strikes.
        self.attack_handler: Internal[Callable[[], bool] | None] = None
        self._steps, self._referee = cast(HeroSteps, self.mover.stepper.rules), self.realm.referee
        self._slide_hooks: HookController | None = None
        if self._steps.top is None:
            self.mover.use_top_implementation(self._referee.top)
        self._enter(terrain, shape)
        if (ground := self.occupancy.map).top:
            self._storey = ground.storey_for(
                (tile.x, tile.y), ground.rules.rule_of(tile.num).storey
            )
            self.occupancy.hold(self)
            tile.layer.tell_hooks("on_update_tile", tile)

    def __repr__(self) -> str:
        return f"<Walker of {self.tile!r}>"

    @property
    def terrain(self) -> Terrain:
        """The terrain of the floor that it is on."""
        return self._terrain

    @property
    def last_blocked(self) -> Blocked | None:
        """Why its latest step was blocked; None if it was not."""
        return None if self._steps.verdict is None else self._steps.verdict.blocked

    def blocked(self, direction: FaceDirection, *, push: bool = True) -> Blocked | None:
        """What would stop a step from its cell now; None if it would walk, or `push` its way."""
        return self._steps.blocked(direction, push)

    def reachable(self, cost: float, *, diagonal: bool = False) -> dict[Cell, Route]:
        """The cells that it can walk to for at most `cost`, each with its route, cheapest first.

        Its own cell is one of them. Other walkers and boxes are in the way.
        """
        return routes_within(self, cost, self.realm.diagonals if diagonal else Diagonals.NONE)

    async def interact(self) -> bool:
        """Use the interact triggers and the NPC before it, or else under it. False if none."""
        found = await self._interact()
        self._referee.moves.end_bump(self)
        return found

    async def _interact(self) -> bool:
        tile, face, triggers = self.tile, self.tile.face_direction, self._referee.triggers
        own, occupancy = (tile.x, tile.y), self.occupancy
        ahead = cells_ahead(own, occupancy.map.board.neighbour(own, face), self._size)
        for cells in () if tile.deleted else (ahead, self.cells):
            each = (occupancy.on_storey(cell, self.storey_at(cell)) for cell in cells)
            there = dict.fromkeys(cast(Walker, w) for walkers in each for w in walkers)
            others = [other for other in there if other is not self]
            found = triggers.at(self, TriggerEvent.INTERACT, cells, face)
            if found or any(other.interact_handler for other in others):
                self._referee.moves.announce(self, is_bump=True)
            await triggers.fire(found)
            for other in others:
                if other.interact_handler and await other.interact_handler(self):
                    return True
            if found:
                return True
        return False

    def change_floor(self, floor: str, x: int, y: int) -> None:
        """Go to a cell of a floor now, or to the nearest free one, and end the run in progress."""
        self.enter_floor(self.realm.terrain(floor), (index(x), index(y)), FaceDirection.UNKNOWN)

    async def wait_turn(self) -> None:
        """Wait until it may act, or its run is stopped. In real time it always may."""
        await self._referee.turns.wait(self)

    async def rest(self) -> None:
        """Spend its turn without moving. In real time, wait for the length of one tick."""
        await self._steps.pause(self)

    @made_from(*_WALKER_FIELDS.names, inside=["claim.boxes"])
    def snapshot(self) -> dict[str, Any]:
        """Its settings and its reservation as plain data."""
        data = _WALKER_FIELDS.snapshot(self)
        data["load"] = [box.tile.id for box in data["load"]] if data["load"] else []
        if not self.stranded:
            del data["stranded"]
        if not self._storey:
            del data["storey"]
        if self.membership is None:
            del data["party"]
        else:
            data["party"] = plain(asdict(self.membership))
        return data

    @internal
    def is_stepping(self) -> bool:
        """Whether it is in mid-step, or has been given a step that has yet to begin."""
        run = self.mover.stepper.run
        return bool(self.reserved or (run and run.task.queued))

    @internal
    def feed_time(self, feeder: object) -> int | None:
        """When a step that this one feeds would begin: 0 at rest, or when the last step of its own
        run lands. None while the walker does anything else.
        """
        it = self.mover.stepper
        if (run := it.run) is None:
            if self.claim is not None and self.claim.carrier is not None:
                return None
        elif run.feeder is not feeder or it.timing is None or run.queue or run.end_reason:
            return None
        return 0 if it.timing is None else it.timing[2] + it.timing[3]

    @internal
    def feed(self, direction: FaceDirection, cells_per_second: float, feeder: object) -> None:
        """Walk one cell, straight after any step in progress."""
        it = self.mover.stepper
        it.speed = 1000 / cells_per_second
        if (run := it.run) is None or it.timing is None:
            run = self.mover.step(direction).start()
        else:
            run.queue.append(DIRS[direction])
        if run is not None:
            run.feeder = feeder

    @internal
    def enter_floor(self, terrain: Terrain, cell: Cell, face: FaceDirection) -> None:
        """Go to the layer of the same name as its own, or else the front one."""
        tile, old, floor = self.tile, self._terrain, terrain.floor
        if tile.deleted:
            raise RuntimeError(f"{tile!r} was deleted or turned static, and cannot change floors")
        if not floor.layers or not terrain.in_bounds(*cell):
            raise ValueError(f'{tile!r} cannot go to {cell}: that is outside floor "{floor.name}"')
        _check_fit(self._size, floor)
        if is_walled(self, terrain.occupancy, cell) and not self.mover.get_config().ignore_terrain:
            raise ValueError(f'{tile!r} cannot go to {cell}: that is solid on floor "{floor.name}"')
        layer = floor.get_layer(tile.layer.map_layer.name) or floor.layers[-1]
        landing = free_cell(self, terrain.occupancy, cell)
        self.before_move()
        if self.mover.controller is not None:
            self.mover.controller.stop()
        layer.dynamic_layer.adopt(tile, *landing)
        if face:
            tile.set_face_direction(face)
        if self is self._referee.turns.chosen:
            self._referee.party.line_up()
        if terrain is not old:
            self._referee.turns.release_all()  # Its followers may have lost it.
            self.realm.notify_hooks(floor.scheduler, "on_change_floor", self, old, terrain)
            self._steps.auto_save(AutoSaveMoment.FLOOR_CHANGED)

    @internal
    def before_move(self) -> None:
        """The tile is about to be put somewhere. Unless its step does that, the step is off."""
        if (claim := self.claim) is not None and not claim.landing and claim.target is not None:
            # A box that is taken out of a push must not turn static where it was.
            leader, lifted, self.lifted = self.pushed_by or self, self.lifted, False
            if leader.mover.controller is not None:
                leader.mover.controller.cancel()
            leader.end_step()
            self.lifted = lifted

    @internal
    def after_move(self) -> None:
        """The tile has another cell, and perhaps another floor."""
        # A slide that is still to come belongs to the cell that it has left.
        run = self.mover.stepper.run
        if run is not None and run.queue and isinstance(run.queue[0], Slide):
            run.queue.popleft()
        if (floor := self.tile.layer.map_layer.floor) is not self._terrain.floor:
            self.occupancy.forget(self)
            self._terrain = self.realm.add_floor(floor)
            self.occupancy = self._terrain.occupancy
            if self._referee.turns.others_rest:
                self._referee.turns.release_all()
            self._storey = self.storey_left = 0
        if (ground := self.occupancy.map).top:
            self._follow_ground(ground)
        self.occupancy.arrive(self)

    @internal
    def after_removal(self) -> None:
        """The tile was deleted or turned static."""
        turns = self._referee.turns
        self.occupancy.forget(self)
        if self.claim is not None and self.claim.carrier is not None:
            self.claim.leave_push()
            self.mover.stepper.timing = None
        self.end_step()
        turns.release(self)
        if self is turns.chosen:  # Those who follow him would wait for a turn for ever.
            turns.release_all()

    @internal
    def lift_box(self, layer: MapLayer[DynamicTile], cell: Cell) -> Occupant | None:
        tile = layer.dynamic_layer.transfer_to_dynamic(*cell)
        if tile is None or tile.deleted:  # By a hook on its creation.
            return None
        box = tile.walker or self.realm.add(tile, pushable=True)
        box.lifted = True
        return box

    @internal
    def put_down(self, speed: float | None) -> None:
        if speed is None or self.tile.deleted:
            self._come_to_rest()
            return
        mover, way, target = self.mover, self.mover.move_direction, self.destination
        triggers = self._referee.triggers
        origin = self.occupancy.map.board.neighbour(target, FaceHandler().opposite(way))
        found = triggers.at(self, TriggerEvent.LEAVE, cells_ahead(target, origin, self._size), way)
        found += triggers.at(self, TriggerEvent.ENTER, cells_ahead(origin, target, self._size), way)
        if found:
            # The pusher does not wait, so handlers that take time leave it free to walk on.
            mover.stepper.scheduler.launch(triggers.fire(found))
        is_free = not self.tile.deleted and not mover.moving and self.destination == target
        if is_free and self._steps.slides(way):
            self._rest_after_run()
            mover.clear().speed(speed).push([Slide(way, mover.face_direction)]).start()
        else:
            self._come_to_rest()

    @staticmethod
    @internal
    def restored(tile: DynamicTile, terrain: Terrain, row: Mapping[str, Any]) -> Walker:
        """The walker of a tile, at rest and as a snapshot says: its old one, if it had one."""
        if tile.layer.map_layer.floor is not terrain.floor:
            raise ValueError(f"{tile!r} is not on the floor that lists it as a walker")
        steps = cast(HeroSteps, HeroMover.of(tile).stepper.rules)
        old = cast("Walker | None", tile.walker or steps.former_walker)
        walker: Walker = old or Walker(terrain, tile, row["size"], row["groups"])
        walker.pushing, walker.pushable = Pushing(row["pushing"]), bool(row["pushable"])
        walker.waits, walker.takes_turns = bool(row["waits"]), bool(row["takes_turns"])
        walker.lifted, walker.last_turn = bool(row["lifted"]), int(row["last_turn"])
        walker.stranded = bool(row.get("stranded"))
        walker.membership = read_membership(row.get("party"))
        walker._storey = walker.storey_left = index(row.get("storey", 0))
        walker._enter(terrain, _checked_shape(row["size"], row["groups"]))
        if walker._storey or terrain.occupancy.map.top:  # A patch may have taken its bridge away.
            walker.put_on_storey(walker._storey)
        return walker

    @internal
    def go_on(self, tiles: Tiles) -> None:
        """Start again what outlasts a restore, now that every tile and rule is back."""
        data, self._steps.saved = self._steps.saved, None
        if data is not None:
            resume(self.mover.stepper, data, tiles)
        if self.lifted and self.mover.moving:
            self._rest_after_run()
        elif self.lifted and not self.stranded:
            self._come_to_rest()

    @internal
    def withdraw(self) -> None:
        """A restore goes back to a time when its tile was no walker."""
        self.tile.set_walker(None)
        self._steps.walker, self._steps.former_walker = None, self

    def _enter(self, terrain: Terrain, shape: tuple[Size, frozenset[str]]) -> None:
        """Be its tile's walker, at rest on a terrain."""
        self._size, groups = shape
        self.regroup(groups)
        self._terrain, self.occupancy, self.claim = terrain, terrain.occupancy, None
        if self._slide_hooks is not None:  # A run that ends before it begins has no closing hooks.
            self._slide_hooks.unload()
            self._slide_hooks = None
        self._steps.walker, self._steps.referee = self, self._referee
        self.mover.stepper.may_rest = self._referee.turns.others_rest
        self.tile.set_walker(self)
        self.occupancy.hold(self)

    def _follow_ground(self, ground: RuleMap) -> None:
        """Take the storey on which its step was to end; if it was put here, one that has room."""
        cell, claim, self.storey_left = (self.tile.x, self.tile.y), self.claim, self._storey
        if claim is not None and claim.target == cell and ground.has_surface(cell, claim.storey):
            self._storey = claim.storey
        else:
            self._storey = ground.storey_for(cell, self._storey)

    def _rest_after_run(self) -> None:
        def stopped(*_: object) -> None:
            hooks.unload()
            self._come_to_rest()

        hooks = self._slide_hooks = self.mover.add_hook(on_move_end=stopped)

    def _come_to_rest(self) -> None:
        """Turn a lifted box static again."""
        # On another tile of its own layer it stays dynamic, since neither of them may be lost.
        tile = self.tile
        if self.lifted and not tile.deleted and tile.layer.map_layer.in_bounds(tile.x, tile.y):
            tile.to_static_if_safe()
        self.stranded = self.lifted and not tile.deleted


@cache
def _teach_c() -> None:
    """Show it the classes of the rules, as native/known.h lists them."""
    classes = (
        HeroMover, HeroSteps, HeroMoverConfig, Referee, Turns, Triggers, PlayerMoves, Walker,
        Occupancy, RuleMap, Verdict, Claim, DynamicTile,
    )  # fmt: skip
    values = {"STEP": HeroMoveCode.STEP, "REAL_TIME": Timing.REAL_TIME, "NO_PUSHING": Pushing.NONE}
    core.learn({it.__name__: it for it in classes} | values)


def _check_fit(size: Size, floor: GridFloor[DynamicTile]) -> None:
    if size != (1, 1):
        floor.board.refuse_unless_plain("a walker of more than one cell", floor.name)


def _checked_shape(size: Size, groups: Iterable[str]) -> tuple[Size, frozenset[str]]:
    width, height = map(index, size)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"a walker has 1 to {MAX_SIDE} cells a side, not {width} by {height}")
    size = (1, 1) if width == height == 1 else (width, height)  # One tuple for most walkers.
    return size, frozenset([groups] if isinstance(groups, str) else groups)


@dataclass(frozen=True, slots=True)
class Trigger:
    """What a trigger's handler gets: `walker` set it off on `cell`, going or facing `direction`.

    A tile's trigger has that tile's `layer` and `num`, and also `tile` if it is a dynamic one.
    `args` are those that the rule gives it, as in `door(key=red_key)`.
    """

    name: str
    event: TriggerEvent
    walker: Walker
    cell: Cell
    direction: FaceDirection
    layer: MapLayer[DynamicTile] | None = None
    num: int = 0
    tile: DynamicTile | None = None
    args: Mapping[str, Any] = field(default_factory=dict, compare=False)


class DefaultHeroMoveTopImpl:
    """Tile rules, occupancy, pushing, triggers and stairs. Subclass or wrap it to change a part.

    A blocked step is a hit if a walker is in the way, or something with a hit trigger.
    """

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        """The realm that it belongs to."""

    def predicate(self) -> PassPredicate:
        """Itself: it has `can_pass` and `should_hit`."""
        return self

    def can_pass(self, handler: HeroMoveTopHandler) -> bool:
        """Whether the step leads anywhere: to its target, or to a hit."""
        return _usual_code(handler) is not HeroMoveCode.CANNOT_MOVE

    def should_hit(self, handler: HeroMoveTopHandler) -> bool:
        """Whether something is in the way."""
        return _usual_code(handler) is not HeroMoveCode.STEP

    def in_bound(self, x: int, y: int, floor_id: str) -> bool:
        """Whether a cell lies in the box around the floor's layers."""
        return self.realm.terrain(floor_id).in_bounds(x, y)

    async def enter(self, handler: HeroMoveTopHandler) -> None:
        """Fire the enter triggers. Then the hero, if still there, takes any stairs."""
        walker, tile, target = _walker(handler), handler.tile, handler.next_loc
        terrain = walker.terrain
        await _fire(handler, TriggerEvent.ENTER, handler.curr_loc, target)
        if walker is self.realm.hero and walker.terrain is terrain and (tile.x, tile.y) == target:
            for cell in cells_ahead(handler.curr_loc, target, walker.size):
                if stairs := stairs_at(walker, cell):
                    walker.enter_floor(*self._end_of(stairs, terrain, target), stairs.face)
                    return

    def _end_of(self, stairs: Stairs, here: Terrain, cell: Cell) -> tuple[Terrain, Cell]:
        realm = self.realm
        made = [floor.name for floor in realm.world.state_parts.of_kind(GridFloor)]
        if stairs.floor not in ONWARD or stairs.floor in made or stairs.floor in realm.floor_order:
            return realm.terrain(stairs.floor), stairs.cell or cell
        there = realm.terrain(floor_beside(here.floor.name, stairs, realm.floor_order or made))
        return there, stairs.cell or other_stairs(there.occupancy, stairs, here.floor.name, cell)

    async def leave(self, handler: HeroMoveTopHandler) -> None:
        """Fire the leave triggers."""
        await _fire(handler, TriggerEvent.LEAVE, handler.next_loc, handler.curr_loc)

    async def hit(self, handler: HeroMoveTopHandler) -> None:
        """Fire the hit triggers."""
        await _fire(handler, TriggerEvent.HIT, handler.curr_loc, handler.next_loc)

    async def cannot_enter(self, handler: HeroMoveTopHandler) -> None:
        """Nothing."""


def _walker(handler: HeroMoveTopHandler) -> Walker:
    if handler.tile.walker is None:
        raise RuntimeError(f"{handler.tile!r} is in no realm; call realm.add(tile) first")
    return handler.tile.walker


def _usual_code(handler: HeroMoveTopHandler) -> HeroMoveCode:
    walker, origin, target = _walker(handler), handler.curr_loc, handler.next_loc
    if meets_nothing(walker, origin, target, handler.direction):
        return HeroMoveCode.STEP
    met = Obstacles(walker, origin, target, handler.direction, may_push(handler))
    return walker.realm.referee.code_for(walker, met.obstruction(), origin, target)


def _fire(
    handler: HeroMoveTopHandler, event: TriggerEvent, old: Cell, new: Cell
) -> Awaitable[None]:
    """Fire the triggers of the cells that the walker covers at `new` and not at `old`."""
    walker = _walker(handler)
    triggers, cells = walker.realm.referee.triggers, cells_ahead(old, new, walker.size)
    return triggers.fire(triggers.at(walker, event, cells, handler.direction))
