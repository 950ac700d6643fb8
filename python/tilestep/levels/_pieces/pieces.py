"""A world's pieces, and what each kind does. The two classes name each other, so share a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from operator import index
from typing import Any

from ..._data.words import quoted, unknown
from ..._dataclass import dataclass
from ..._unpromised import internal
from ...actors import Drops
from ...grid import Cell
from ...motion import Realm, Trigger, Walker
from ...stories import Item, Place, Stories
from ...world import Hookable, World
from ...world._internal import Order, Part, expect, made_from
from .cells import TakenCells
from .footing import ARRIVE, TOUCH, WEIGH, Footing
from .rounds import Duty, Rounds
from .specs import PieceKind, Presser

LOCKED, SEEN = " (locked)", " (seen)"
"""What follows a node's name in the names of its other stories."""

_HOOKS = ("on_use", "on_change", "on_refuse", "on_sight")
_TOUCHED = (PieceKind.DOOR, PieceKind.CHEST, PieceKind.SWITCH, PieceKind.SIGN)
_LOOTED = (PieceKind.CHEST, PieceKind.PICKUP)


class Piece:
    """A door, chest, pick-up, plate, switch, stairs, sign or zone that a node has placed."""

    @internal
    def __init__(self, pieces: Pieces, footing: Footing) -> None:
        spec, self._pieces = footing.spec, pieces
        self.name: str = spec.spot.name
        """Its floor's name and its node's path from its layer, as in `"Cellar/Door"`."""
        self.kind: PieceKind = spec.kind
        """What it is."""
        self.floor: str = spec.spot.floor
        """The name of its floor."""
        self.cell: Cell = spec.spot.cell
        """Its cell; of a zone, the top left one."""
        self.size: Cell = spec.spot.size
        """The columns and rows that it covers."""
        self.item: str = spec.item or (footing.tile_name if spec.kind is PieceKind.PICKUP else "")
        """What a chest or a pick-up holds."""
        self.count: int = spec.count if self.item else 0
        """How many of that it holds."""
        self.properties: Mapping[str, Any] = spec.properties
        """Its node's metadata, and the node's `path`."""

    def __repr__(self) -> str:
        return f"<{self.kind.value} {quoted(self.name)} at {self.cell}>"

    @property
    def is_on(self) -> bool:
        """Whether it is open, taken, pressed or switched on; or else has ever been used."""
        return self._pieces.is_on(self)

    def use(self) -> bool:
        """Do what the hero's touch does, even if it is not worked `by_hand`. False if nothing came.

        A lock asks for its key, loot is handed over, a switch flips, and its script runs.
        """
        return self._pieces.use(self)

    def set(self, is_on: bool) -> None:
        """Put it in a state, with no key, loot or script. The doors that it works follow.

        A door or a plate that is set on stays so until it is set off. A door does not shut on
        anyone: it waits until its cell is free.
        """
        self._pieces.set(self, bool(is_on))


@dataclass(frozen=True, slots=True)
class _Around:
    """The plates of the hero's floor, and the zones over his cell."""

    place: object = None
    plates: Sequence[Piece] = ()
    zones: Sequence[Piece] = ()
    sure_zones: Set[str] | None = None
    """The names of the zones, unless one of them needs a flag."""


class Pieces(Hookable, Part, hooks=_HOOKS, part="pieces", order=Order.LEVELS):
    """The pieces that a scene's nodes have placed. A world has one: `Pieces.of(world)`.

    `pieces["Cellar/Door"]` is one of them, and iterating gives all, in the order of the scene
    tree. They are in place before the scene's `rules_script` runs, with or without the engine.

    Its hooks are `on_use(piece)`, as a piece does its job, `on_change(piece)`, when its `is_on`
    has changed, and `on_refuse(piece)`, at a lock without its key or loot without room in the
    bag. `on_sight(name, tile)` tells of an NPC that sees the hero, or a monster with a script for
    that. A load or an undo calls none of them.

    A save knows a piece by its name. If a patch moves an opened chest, it is open in its new
    place. A save from before the game had pieces is read from the tiles on their cells.
    """

    @internal
    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        """The world that it belongs to."""
        realm = self._realm = Realm.of(world) or Realm(world)
        self._stories = Stories.of(world)
        self._pieces: dict[str, Piece] = {}
        self._footings: dict[Piece, Footing] = {}
        self._by_cell: dict[Place, list[Piece]] = {}
        self._by_kind: dict[tuple[str, PieceKind], list[Piece]] = {}
        self._switches: dict[Piece, list[Piece]] = {}
        # What each plate that nobody is on was last weighed by.
        self._weighed: dict[Piece, tuple[int, bool, bool]] = {}
        self._last_around = _Around()
        # Each with where it was as it changed, which a patch may since have altered.
        self._on: dict[str, list[Any]] = {}
        self._kept: set[str] = set()
        self._closing: set[str] = set()
        self._inside: set[str] = set()
        self._has_begun = False
        self._cells = TakenCells(realm, self._on)
        self._rounds = Rounds(realm, self._stories.is_free, self._sighted)
        world.add_state(self.part_name, self)
        world.add_hook(on_tick_end=self._tick, on_restore=self._fit_to_game)
        self._stories.add_hook(on_flag=self._flag_changed)
        realm.on_trigger(TOUCH, self._touched)
        realm.on_trigger(ARRIVE, self._arrived)

    @classmethod
    def of(cls, world: World) -> Pieces:
        """The pieces of a world. If its scene has none, this is empty."""
        return world.part(Pieces, use=True) or cls(world)

    def __getitem__(self, name: str) -> Piece:
        if name not in self._pieces:
            raise KeyError(unknown("piece", str(name), self._pieces))
        return self._pieces[name]

    def __contains__(self, name: object) -> bool:
        return name in self._pieces

    def __iter__(self) -> Iterator[Piece]:
        return iter(list(self._pieces.values()))

    def at(self, floor: str, x: int, y: int) -> tuple[Piece, ...]:
        """The piece on a cell, if there is one, and then the zones that cover it."""
        return *self._by_cell.get(Place(floor, x, y), ()), *self._zones_over(floor, (x, y))

    def watched_cells(self, floor: str) -> list[Cell]:
        """The cells of a floor on which a figure with a Sight would see the hero.

        They come figure by figure, the nearest first.
        """
        return self._rounds.watched_cells(floor)

    @made_from("_has_begun", inside=["_on", "_kept", "_closing", "_inside", "_rounds"])
    def snapshot(self) -> dict[str, Any]:
        """What play has done to the pieces, and how far the patrols are, as plain data."""
        sets = {"kept": self._kept, "closing": self._closing, "inside": self._inside}
        data = {"on": dict(sorted(self._on.items())), "begun": self._has_begun}
        return data | {key: sorted(it) for key, it in sets.items()} | self._rounds.snapshot()

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot. The floors hold the pieces' tiles and rules themselves."""
        rows = expect(data.get("on", {}), dict, '"on"').items()
        on = {name: [str(f), str(layer), index(x), index(y)] for name, (f, layer, x, y) in rows}
        self._on.clear()
        self._on.update(on)
        self._kept, self._closing, self._inside = (
            {expect(it, str, f'each of "{key}"') for it in data.get(key, ())}
            for key in ("kept", "closing", "inside")
        )
        self._has_begun = bool(data.get("begun"))
        self._rounds.restore(data)

    @internal
    def gone_from(self, data: dict[str, Any]) -> list[str]:
        """The pieces that play has used in a snapshot, and that their floors no longer have."""
        floors = {it.floor.name for it in self._realm.open_terrains()}
        used = data.get("on", {}).items()
        return [name for name, (floor, *_) in used if floor in floors and name not in self]

    @internal
    def empty_state(self) -> None:
        self.restore({})

    @internal
    def place(self, footings: Iterable[Footing], duties: Iterable[Duty]) -> None:
        """Take in what a scene has, or a floor that has come since."""
        self._drop_closed_floors()
        self._cells.remember_floors()
        for footing in footings:
            piece = self._pieces[footing.spec.spot.name] = Piece(self, footing)
            self._footings[piece] = footing
            self._cells.take(footing)
        self._index()
        for duty in duties:
            self._rounds.add(duty)

    @internal
    def is_on(self, piece: Piece) -> bool:
        """As on the piece."""
        return piece.name in self._on

    @internal
    def set(self, piece: Piece, is_on: bool) -> None:
        """As on the piece."""
        if piece.kind in (PieceKind.DOOR, PieceKind.PLATE):
            (self._kept.add if is_on else self._kept.discard)(piece.name)
        if piece.kind is PieceKind.DOOR and not is_on:
            self._shut(piece)
        else:
            self._change(piece, is_on)

    @internal
    def use(self, piece: Piece) -> bool:
        """As on the piece."""
        spec, kind = self._footings[piece].spec, piece.kind
        if piece.is_on and (spec.stays or kind in (PieceKind.DOOR, *_LOOTED)):
            return False
        bag, is_door = self._stories.bag, kind is PieceKind.DOOR
        if (spec.key not in bag) if spec.key else (is_door and not spec.unlocked):
            self._tell("on_refuse", piece)
            self._run(piece, piece.name + LOCKED)
            return False
        if piece.count and not spec.spills and not self._has_room(piece):
            self._tell("on_refuse", piece)
            return False
        if spec.key and not spec.keeps_key:
            bag.remove(spec.key)
        if is_door:
            self._kept.add(piece.name)
        self._work(piece, kind is not PieceKind.SWITCH or not piece.is_on)
        return True

    # What a piece does.

    def _work(self, piece: Piece, is_on: bool = True) -> None:
        if piece.count:
            self._hand_over(piece)
        self._change(piece, is_on)
        self._tell("on_use", piece)
        self._run(piece, piece.name)

    def _change(self, piece: Piece, is_on: bool) -> None:
        self._closing.discard(piece.name)
        if is_on == piece.is_on:
            return
        footing = self._footings[piece]
        if is_on:
            self._on[piece.name] = _whereabouts(footing)
        else:
            del self._on[piece.name]
        if piece.kind is not PieceKind.ZONE:
            self._cells.show(footing)
        if footing.spec.sets_flag:
            self._stories.flags[footing.spec.sets_flag] = is_on
        self._tell("on_change", piece)
        for name in footing.spec.targets:
            if (door := self._pieces.get(name)) in self._switches:
                self._follow_switches(door)

    def _follow_switches(self, door: Any) -> None:
        spec = self._footings[door].spec
        inputs = [it.is_on for it in self._switches[door]]
        inputs += [bool(self._stories.flags[spec.needs_flag])] if spec.needs_flag else []
        if (all if spec.needs_all else any)(inputs):
            self._closing.discard(door.name)
            if not door.is_on:
                self._work(door)
        elif not spec.stays and door.name not in self._kept:
            self._shut(door)

    def _shut(self, door: Piece) -> None:
        terrain = self._footings[door].terrain
        if door.is_on and (terrain.walkers_at(*door.cell) or terrain.rule_at(*door.cell).pushable):
            self._closing.add(door.name)
        else:
            self._change(door, False)

    def _weigh(self, plate: Piece) -> bool:
        """Press or release it, as its load asks. False if it was right as it was."""
        footing, was_on = self._footings[plate], plate.is_on
        if was_on and (footing.spec.stays or plate.name in self._kept):
            return False
        terrain, by = footing.terrain, footing.spec.pressed_by
        is_pressed = by is not Presser.HERO and terrain.rule_at(*plate.cell).pushable
        for walker in terrain.walkers_at(*plate.cell):
            fits = by is Presser.ANYONE or (
                walker.pushable if by is Presser.BOX else walker is self._realm.hero
            )
            # One who is on the way keeps it down, as he takes the place of the box that he pushes.
            is_pressed |= fits and (was_on or plate.cell in walker.cells)
        if is_pressed != was_on:
            self._work(plate) if is_pressed else self._change(plate, False)
        return is_pressed != was_on

    def _weighed_by(self, plate: Piece) -> tuple[int, bool, bool]:
        """A plate that nobody is on stays right until its floor is edited, or it is set."""
        edits = self._footings[plate].terrain.occupancy.map.edits
        return edits, plate.name in self._on, plate.name in self._kept

    def _may_have_changed(self, plate: Piece) -> bool:
        if self._weighed.get(plate) != self._weighed_by(plate):
            return True
        return bool(self._footings[plate].terrain.occupancy.holdings.walkers_at(plate.cell))

    def _weigh_and_note(self, plate: Piece) -> None:
        occupancy = self._footings[plate].terrain.occupancy
        if not self._weigh(plate) and not occupancy.at(plate.cell):
            self._weighed[plate] = self._weighed_by(plate)

    def _has_room(self, piece: Piece) -> bool:
        stack = self._stories.items.get(piece.item, Item()).stack
        return stack is None or self._stories.bag.count(piece.item) + piece.count <= stack

    def _hand_over(self, piece: Piece) -> None:
        stories, footing = self._stories, self._footings[piece]
        if footing.spec.spills:
            picture = stories.items.get(piece.item, Item()).picture
            nums = stories.tiles.get(picture) or stories.tiles.get(piece.item)
            num = nums if nums is None or isinstance(nums, int) else nums[0]
            layer = footing.layer.dynamic_layer
            Drops.of(self.world).place(piece.item, piece.count, layer, piece.cell, num=num)
        elif piece.item in stories.stats:
            stories.stats[piece.item] += piece.count
        else:
            stories.bag.add(piece.item, piece.count)

    def _run(self, piece: Piece, story: str) -> None:
        args = {}
        if piece.kind in _LOOTED and story == piece.name:
            title = self._stories.items.get(piece.item, Item()).name or piece.item.replace("_", " ")
            many = f"{title} x{piece.count}" if piece.count > 1 else title
            args["loot"] = many if piece.count else "nothing"
        who = piece.name.rpartition("/")[2]
        self._stories.begin(story, Place(piece.floor, *piece.cell), who, "", args)

    def _sighted(self, duty: Duty) -> None:
        spec, tile = duty.spec, duty.tile
        self._tell("on_sight", spec.spot.name, tile)
        here = Place(tile.layer.map_layer.floor.name, tile.x, tile.y)
        self._stories.begin(spec.spot.name + SEEN, here, spec.actor_name, spec.speaker, {})

    def _tell(self, hook: str, *args: object) -> None:
        self.notify_hooks(self.world.scheduler, hook, *args)

    # What sets one off.

    def _under(self, trigger: Trigger) -> list[Piece]:
        return self._by_cell.get(Place(trigger.walker.terrain.floor.name, *trigger.cell), [])

    def _touched(self, trigger: Trigger) -> None:
        for piece in self._under(trigger):
            if piece.kind in _TOUCHED:
                self.use(piece)

    def _arrived(self, trigger: Trigger) -> None:
        for piece in self._under(trigger):
            if piece.kind in (PieceKind.PICKUP, PieceKind.STAIRS):
                self.use(piece)
        self._enter_zones()

    def _stepped_on_or_off(self, trigger: Trigger) -> None:
        for piece in self._under(trigger):
            if piece.kind is PieceKind.PLATE:
                self._weigh(piece)

    def _flag_changed(self, name: str, value: object) -> None:
        for door in self._switches:
            if self._footings[door].spec.needs_flag == name:
                self._follow_switches(door)

    def _enter_zones(self) -> None:
        if (hero := self._realm.hero) is None:
            return
        zones, flags, footings = self._around(hero).zones, self._stories.flags, self._footings
        around = [it for it in zones if not (flag := footings[it].spec.needs_flag) or flags[flag]]
        self._inside &= {zone.name for zone in around}
        for zone in around:
            if zone.name in self._inside:
                continue
            # Its script waits for the end of another, and runs if he is still inside by then.
            if self._stories.is_free() or not footings[zone].spec.words:
                self._inside.add(zone.name)
                self.use(zone)

    def _zones_over(self, floor: str, cell: Cell) -> list[Piece]:
        zones = self._by_kind.get((floor, PieceKind.ZONE), ())
        return [it for it in zones if self._footings[it].spec.spot.covers(cell)]

    def _tick(self, world: World) -> None:
        """Notices what sets off no trigger: a start, a teleport, a death on a plate."""
        if not self._has_begun:
            self._has_begun = True
            self._settle()
        hero = self._realm.hero
        if hero is None or not self._is_calm(hero):
            if hero is not None:
                for plate in filter(self._may_have_changed, self._around(hero).plates):
                    self._weigh_and_note(plate)
            for name in sorted(self._closing):
                if name in self._pieces:
                    self._shut(self._pieces[name])
            self._enter_zones()
            hero = self._realm.hero
        self._rounds.tick(hero)

    def _is_calm(self, hero: Walker) -> bool:
        """Whether no plate, door or zone has anything to notice, as on most ticks."""
        around = self._around(hero)
        if self._closing or self._inside != around.sure_zones:
            return False
        return not (around.plates and any(map(self._may_have_changed, around.plates)))

    def _around(self, hero: Walker) -> _Around:
        place = hero.occupancy, hero.tile.x, hero.tile.y
        if place != self._last_around.place:
            floor = hero.terrain.floor.name
            zones = self._zones_over(floor, place[1:])
            is_sure = not any(self._footings[it].spec.needs_flag for it in zones)
            names = {it.name for it in zones} if is_sure else None
            plates = self._by_kind.get((floor, PieceKind.PLATE), ())
            self._last_around = _Around(place, plates, zones, names)
        return self._last_around

    def _settle(self) -> None:
        for piece in self:
            if piece.kind is PieceKind.PLATE and self._is_there(piece):
                self._weigh(piece)
        for door in filter(self._is_there, self._switches):
            self._follow_switches(door)

    # Setting up, and patches.

    def _index(self) -> None:
        self._by_cell, self._by_kind, self._switches = {}, {}, {}
        self._weighed, self._last_around = {}, _Around()
        for piece, footing in self._footings.items():
            self._by_kind.setdefault((piece.floor, piece.kind), []).append(piece)
            if piece.kind is not PieceKind.ZONE:
                self._by_cell.setdefault(Place(piece.floor, *piece.cell), []).append(piece)
            if piece.kind is PieceKind.DOOR and footing.spec.needs_flag:
                self._switches.setdefault(piece, [])
            if piece.kind is PieceKind.PLATE:  # Only then, since it slows everyone's steps.
                self._realm.on_trigger(WEIGH, self._stepped_on_or_off, anyone=True)
            for name in footing.spec.targets if piece.kind is not PieceKind.STAIRS else ():
                if (door := self._pieces.get(name)) is not None and door.kind is PieceKind.DOOR:
                    self._switches.setdefault(door, []).append(piece)

    def _is_there(self, piece: Piece) -> bool:
        return self._footings[piece].terrain.floor.is_in_world

    def _drop_closed_floors(self) -> None:
        for piece in [it for it in self._footings if not self._is_there(it)]:
            del self._pieces[piece.name], self._footings[piece]
            self._cells.forget(piece.floor)

    def _fit_to_game(self, world: World) -> None:
        """After a restore. It changes nothing unless the save is of another version of the game."""
        for name, row in list(self._on.items()):
            piece = self._pieces.get(name)
            if piece is None or row != _whereabouts(self._footings[piece]):
                del self._on[name]
                if row[1]:
                    self._cells.give_back(Place(row[0], *row[2:]), row[1])
                if piece is not None and self._is_there(piece):
                    self._on[name] = _whereabouts(self._footings[piece])
                    self._cells.show(self._footings[piece])
        if self._has_begun:
            for door in filter(self._is_there, self._switches):
                self._follow_switches(door)
            return
        for piece in filter(self._is_there, self):
            if not piece.is_on and (footing := self._footings[piece]).looks_on():
                self._on[piece.name] = _whereabouts(footing)
            self._cells.show(self._footings[piece])


def _whereabouts(footing: Footing) -> list[Any]:
    """A zone changes no cell, and so names no layer."""
    spec = footing.spec
    layer = "" if spec.kind is PieceKind.ZONE else footing.layer.name
    return [spec.spot.floor, layer, *spec.spot.cell]
