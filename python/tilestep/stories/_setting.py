"""The world as stories read and change it. Each change notes how it can be taken back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._data.words import quoted, unknown
from ..actors import ActorSystem, Inventory
from ..actors._internal import bag_of
from ..grid import TILE_MASK, FaceDirection, GridFloor, MapLayer
from ..motion import DynamicTile, Plan, Realm, Walker
from ..world import World
from ..world._internal import expect, made_from, whole
from ._story import Place
from ._values import checked_value

Row = list[Any]
"""How to take one change back: its kind, and then what that kind needs."""
HERO = "hero"
GROUPS = ("flags", "stats")


class Setting:
    """Holds all of the stories' state but the runs themselves."""

    def __init__(self, world: World, on_value: Callable[[str, str, Any], object]) -> None:
        self.world = world
        self.tiles: dict[str, int | Sequence[int]] = {}
        self.plans: dict[str, Plan] = {}
        self.figures: dict[str, DynamicTile] = {}
        self.places: dict[str, Place] = {}
        self.first_values: dict[str, dict[str, Any]] = {group: {} for group in GROUPS}
        self.rows: list[Row] | None = None
        """Where changes are noted, while a story makes one."""
        self.floor = ""
        """Where the hero last arrived."""
        self.visited: set[str] = set()
        self.done: set[str] = set()
        """The stories that are `once`, and have been."""
        self.focus: str | Place | None = None
        self._on_value = on_value
        # Only what was set, so that a patch of the first values reaches old saves.
        self._values: dict[str, dict[str, Any]] = {group: {} for group in GROUPS}
        self._added: dict[str, int] = {}
        self._names: tuple[object, dict[int, str]] = None, {}

    @made_from("floor", "focus", inside=["_values", "visited", "done", "_added"])
    def snapshot(self) -> dict[str, Any]:
        """Its state as plain data."""
        return {group: dict(sorted(self._values[group].items())) for group in GROUPS} | {
            "floor": self.floor,
            "visited": sorted(self.visited),
            "done": sorted(self.done),
            "focus": self.focus,
            "figures": dict(sorted(self._added.items())),
        }

    def restore(self, data: dict[str, Any]) -> None:
        """Take on a snapshot. What it lacks is as at the start."""
        for group in GROUPS:
            values = expect(data.get(group, {}), dict, f'"{group}"')
            self._values[group] = {name: checked_value(it) for name, it in values.items()}
        self.floor = expect(data.get("floor", ""), str, '"floor"')
        self.visited, self.done = (
            {expect(it, str, f'each of "{key}"') for it in data.get(key, ())}
            for key in ("visited", "done")
        )
        focus = data.get("focus")
        self.focus = focus if isinstance(focus, str | None) else Place(*focus)
        self._added = {name: whole(id, "an id") for name, id in data.get("figures", {}).items()}

    # Flags, stats and the bag.

    def names(self, group: str) -> list[str]:
        """The flags or stats that have a value: those with a first one, and then the rest."""
        return list({**self.first_values[group], **dict.fromkeys(sorted(self._values[group]))})

    def value(self, group: str, name: str) -> Any:
        """A flag is 0 until it is set, but a stat must exist."""
        value = self._values[group].get(name, self.first_values[group].get(name))
        if value is None and group == "stats":
            fault = unknown("stat", name, self.names(group))
            raise LookupError(f'{fault} (give it a first value, under "stats" or in Stories.stats)')
        return 0 if value is None else value

    def set_value(self, group: str, name: str, value: Any) -> None:
        """Set a flag or a stat."""
        old = self._values[group].get(name, self.first_values[group].get(name))
        if old is None and group == "stats":
            # So that it is there after the load of a save that is older than the stat.
            self.first_values[group][name] = value
        if old != value or type(old) is not type(value):
            self._note(["value", group, name, self._values[group].get(name), old or 0, value])
            self._values[group][name] = value
            self._on_value(group, name, value)

    @property
    def bag(self) -> Inventory:
        """The hero's inventory."""
        return bag_of(self.world)

    def change_bag(self, item: str, count: int) -> None:
        """Put items in, or with a negative count take them out."""
        self._note(["bag", item, count])
        (self.bag.add if count > 0 else self.bag.remove)(item, abs(count))

    def call_noting_bag(self, function: Callable[[], Any]) -> Any:
        """Call the game's own code."""
        hooks = self.bag.add_hook(on_change=lambda it, old, new: self._note(["bag", it, new - old]))
        try:
            return function()
        finally:
            hooks.unload()

    def mark_done(self, story: str) -> None:
        """A story that is `once` has begun."""
        if story not in self.done:
            self._note(["done", story])
            self.done.add(story)

    # Tiles.

    def tile_at(self, place: Place) -> str:
        """The name of the frontmost painted tile; its number if it has none; or nothing."""
        painted = self._painted(place)
        return self.name_of(painted[-1].get_block(place.x, place.y)) if painted else ""

    def name_of(self, num: int) -> str:
        """What `tiles` calls a number, and of several names the last."""
        if self._names[0] != self.tiles:
            names = {num: name for name in self.tiles for num in self._numbers(name)}
            self._names = dict(self.tiles), names
        return self._names[1].get(num & TILE_MASK) or str(num & TILE_MASK)

    def set_tile(self, place: Place, tile: str | int, layer_name: str | None) -> None:
        """Put a tile on a cell, or with 0 take the frontmost away."""
        floor, num, painted = self._floor(place.floor), self._number(tile), self._painted(place)
        layers = floor.layers
        if layer_name is not None:
            layer = floor[layer_name]
        elif num and len(layers) > 1 and painted == [layers[0]] and not self._is_solid(place):
            layer = layers[1]
        else:
            layer = painted[-1] if painted else layers[0]
        if (old := layer.get_block(place.x, place.y)) != num:
            layer.set_block(num, place.x, place.y)
            self._note(["tile", *place, layer.name, old, num])

    def cells(self, floor_name: str) -> list[list[int]]:
        """All of a floor, row by row."""
        found = {
            (layer.origin[1] + y, layer.origin[0] + x)
            for layer in self._floor(floor_name).layers
            for y in range(layer.height)
            for x in range(layer.width)
        }
        return [[x, y] for y, x in sorted(found)]

    # Figures.

    @property
    def hero(self) -> Walker:
        """The realm's hero."""
        realm = Realm.of(self.world)
        if realm is None or realm.hero is None:
            raise LookupError("this world has no hero; call realm.add_hero(tile)")
        return realm.hero

    def hero_place(self) -> Place:
        """Where the hero is. Without one it is nowhere: a floor with no name."""
        realm = Realm.of(self.world)
        return Place("", 0, 0) if realm is None or realm.hero is None else place_of(realm.hero.tile)

    def figure(self, name: str, near: Place) -> DynamicTile:
        """The figure of a name, on a place's floor or the hero's. Of several, the nearest."""
        if (tile := self.find_figure(name, near)) is None:
            floors = near.floor, self.hero_place().floor
            actors = [_name_of(it) for it, own in self._actors() if place_of(own).floor in floors]
            known = dict.fromkeys(filter(None, [HERO, *self.figures, *self._added, *actors]))
            raise LookupError(unknown("figure", name, known))
        return tile

    def actor_names(self) -> list[str]:
        """Those of the NPCs and monsters of all floors."""
        return [name for actor, _ in self._actors() if (name := _name_of(actor))]

    def find_figure(self, name: str, near: Place) -> DynamicTile | None:
        """As `figure`, with None for one that is not there."""
        if name == HERO:
            return self.hero.tile
        tile = self.world.state_parts.things.get(self._added.get(name, 0)) or self.figures.get(name)
        if isinstance(tile, DynamicTile) and not tile.deleted:
            return tile
        floors = near.floor, self.hero_place().floor
        found = [tile for actor, tile in self._actors() if _name_of(actor) == name]
        found = [tile for tile in found if place_of(tile).floor in floors]
        if name in self.tiles:
            numbers = self._numbers(name)
            layers = [layer for it in floors if it for layer in self._floor(it).layers]
            tiles = (tile for layer in layers for tile in layer.dynamic_layer.by_id().values())
            found += [tile for tile in tiles if tile.num & TILE_MASK in numbers]

        def distance(tile: DynamicTile) -> tuple[bool, int]:
            return place_of(tile).floor != near.floor, abs(tile.x - near.x) + abs(tile.y - near.y)

        return min(found, key=distance, default=None)

    def add_figure(self, name: str, tile: str | int, place: Place) -> None:
        """Make a figure that follows no rules, in place of any added earlier under its name."""
        if name in self._added:
            self.remove_figure(name, place)
        floor, realm = self._floor(place.floor), Realm.of(self.world)
        usual = realm and realm.hero and floor.get_layer(realm.hero.tile.layer.map_layer.name)
        layer = (usual or floor.layers[-1]).dynamic_layer
        self._added[name] = layer.create_dynamic(self._number(tile), place.x, place.y).id
        self._note(["figure", name, *place])

    def remove_figure(self, name: str, near: Place) -> None:
        """Delete a figure, if it is there."""
        tile = self.find_figure(name, near)
        self._added.pop(name, None)
        if tile is not None:
            actor = next((actor for actor, own in self._actors() if own is tile), None)
            if actor is not None:
                actor.system.remove_entity(actor.entity)
            if not tile.deleted:
                tile.delete()

    def change_party(self, name: str, near: Place, joins: bool) -> None:
        """Have a figure trail the hero, or no longer."""
        tile, party = self.figure(name, near), self.hero.realm.party
        if joins != (tile in party.members):
            was = place_of(tile)
            (party.add if joins else party.remove)(tile)
            self._note(["place", name, *was])
            self._note(["party", name, *was, joins])

    def note_place(self, name: str, near: Place) -> None:
        """A figure is about to move."""
        if (tile := self.find_figure(name, near)) is not None:
            self._note(["place", name, *place_of(tile)])

    def put(self, tile: DynamicTile, place: Place, face: FaceDirection) -> None:
        """Move a figure at once, whatever is there."""
        if (walker := tile.walker) is None:
            tile.set_pos(place.x, place.y)
            return
        terrain, was_ghost = (
            walker.realm.terrain(place.floor),
            walker.mover.get_config().ignore_terrain,
        )
        if walker is walker.realm.hero and terrain.in_bounds(place.x, place.y):
            self.arrive(place.floor)
        walker.mover.config(ignore_terrain=True)
        try:
            walker.enter_floor(terrain, (place.x, place.y), face)
        finally:
            walker.mover.config(ignore_terrain=was_ghost)

    def arrive(self, floor: str) -> None:
        """The hero has come to a floor."""
        self.floor = floor
        self.visited.add(floor)

    # Taking back.

    def take_back(self, rows: list[Row], *, moves_hero: bool) -> dict[str, int]:
        """Reverse changes, newest first. Returns the items that the player no longer has."""
        items: Counter[str] = Counter()
        for kind, *row in reversed(rows):
            if kind == "bag":
                items[row[0]] += row[1]
            elif kind == "value":
                self._take_value_back(*row)
            elif kind == "done":
                self.done.discard(row[0])
            elif kind == "tile":
                self._take_tile_back(Place(*row[:3]), *row[3:])
            elif kind == "figure" and row[0] in self._added:
                self.remove_figure(row[0], Place(*row[1:]))
            elif kind == "party" and self.find_figure(row[0], Place(*row[1:4])):
                self.change_party(row[0], Place(*row[1:4]), not row[4])
            elif kind == "place" and (moves_hero or row[0] != HERO):
                self._put_back(row[0], Place(*row[1:]))
        owed = {item: n - self.bag.count(item) for item, n in items.items()}
        for item, count in items.items():
            self.change_bag(item, -min(count, self.bag.count(item)))
        return {item: count for item, count in owed.items() if count > 0}

    def _take_value_back(self, group: str, name: str, stored: Any, old: Any, new: Any) -> None:
        values = self._values[group]
        if (now := values.get(name)) == new:
            if stored is None:
                del values[name]
            else:
                values[name] = stored
            self._on_value(group, name, old)
        elif type(now) is type(old) is type(new) is int:
            self.set_value(group, name, now - (new - old))

    def _take_tile_back(self, place: Place, layer_name: str, old: int, new: int) -> None:
        floor = self.world.get_state(f"floor:{place.floor}")
        layer = floor and floor.get_layer(layer_name)
        if layer and layer.in_bounds(place.x, place.y) and layer.get_block(place.x, place.y) == new:
            layer.set_block(old, place.x, place.y)

    def _put_back(self, name: str, place: Place) -> None:
        tile = self.find_figure(name, place)
        if tile is not None and self.world.has_state(f"floor:{place.floor}"):
            self.put(tile, place, FaceDirection.UNKNOWN)

    def _note(self, row: Row) -> None:
        if self.rows is not None:
            self.rows.append(row)

    def _actors(self) -> Iterator[tuple[Any, DynamicTile]]:
        system = self.world.part(ActorSystem)
        for actor in () if system is None else system.actors:
            if actor.entity is not None and actor.entity.tile is not None:
                yield actor, actor.entity.tile

    def _floor(self, name: str) -> GridFloor[DynamicTile]:
        if isinstance(floor := self.world.get_state(f"floor:{name}"), GridFloor):
            return floor
        if (realm := Realm.of(self.world)) is not None:
            return realm.terrain(name).floor
        raise LookupError(f"this world has no floor {quoted(name)}")

    def _painted(self, place: Place) -> list[MapLayer[DynamicTile]]:
        return [it for it in self._floor(place.floor).layers if it.get_block(place.x, place.y)]

    def _is_solid(self, place: Place) -> bool:
        realm = Realm.of(self.world)
        return realm is not None and realm.terrain(place.floor).rule_at(place.x, place.y).solid

    def _numbers(self, name: str) -> Sequence[int]:
        found = self.tiles[name]
        return found if isinstance(found, Sequence) else (found,)

    def _number(self, tile: str | int) -> int:
        if tile in self.tiles:
            return self._numbers(str(tile))[0]
        if isinstance(tile, str) and not tile.isdecimal():
            raise LookupError(f"{unknown('tile', tile, self.tiles)} (see Stories.tiles)")
        return int(tile)


def place_of(tile: DynamicTile) -> Place:
    """Where a figure stands."""
    return Place(tile.layer.map_layer.floor.name, tile.x, tile.y)


def _name_of(actor: object) -> str:
    return str(getattr(actor, "npc_id", None) or getattr(actor, "monster_id", ""))
