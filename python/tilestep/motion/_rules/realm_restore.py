"""Puts a realm's terrains and walkers back, once the floors and their tiles are as they were."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ...grid import GridFloor
from .._movers.resuming import resume
from .pushing import Pushing, rest, rest_after_run
from .walker import Walker

if TYPE_CHECKING:
    from .._movers.tiles import DynamicTile
    from .realm import Realm
    from .terrain import Terrain


def restore_floors(realm: Realm, floors: Mapping[str, Any], hero: int | None) -> None:
    """Restore the terrains, who is a walker and the hero; then set going what goes on."""
    tiles = {
        tile._id: tile
        for part in realm.world._states.values()
        if isinstance(part, GridFloor)
        for layer in part._layers.values()
        for tile in layer.dynamic_layer._tiles.values()
    }
    for terrain in realm._terrains.values():
        terrain._occupancy.clear()
    realm._spare_terrains |= realm._terrains
    realm._terrains = {}
    rows: dict[int, tuple[Terrain, Mapping[str, Any]]] = {}
    for name in sorted(floors):
        terrain = _terrain(realm, name)
        terrain._restore(floors[name])
        rows |= {row["tile"]: (terrain, row) for row in floors[name]["walkers"]}
    for id, tile in tiles.items():
        if tile._walker is not None and id not in rows:
            tile._former_walker, tile._walker, tile._watcher = tile._walker, None, None
    if missing := ({*rows, hero} - {*tiles, None}):
        raise ValueError(f"the walkers {sorted(map(str, missing))} are on no floor")
    added = [tiles[id] for id in sorted(rows) if tiles[id]._walker is None]
    walkers = [_walker(tiles[id], *rows[id]) for id in sorted(rows)]
    realm._hero = None if hero is None else tiles[hero]._walker
    for tile in added:
        realm.world._scheduler.notify(realm._hooks["on_add_walker"], tile._walker)
    for walker in walkers:
        _go_on(walker, tiles)


def _terrain(realm: Realm, name: str) -> Terrain:
    floor = realm.world._states.get(f"floor:{name}")
    if not isinstance(floor, GridFloor):
        raise ValueError(f"there are rules for a floor {name!r}, but no such floor")
    spare = realm._spare_terrains.get(name)
    if spare is not None and spare.floor is floor:
        realm._terrains[name] = realm._spare_terrains.pop(name)
    return realm.add_floor(floor)


def _walker(tile: DynamicTile, terrain: Terrain, row: Mapping[str, Any]) -> Walker:
    if tile._layer._floor is not terrain.floor:
        raise ValueError(f"{tile!r} is not on the floor that lists it as a walker")
    walker = tile._walker or tile._former_walker
    if walker is None:
        walker = Walker(terrain, tile, row["size"], row["groups"])
        if walker.mover._hero.top is None:
            walker.mover.use_top_implementation(terrain.realm._top)
    tile._walker = tile._watcher = walker
    walker._reset(terrain, row["size"], row["groups"])
    walker.pushing, walker.pushable = Pushing(row["pushing"]), bool(row["pushable"])
    walker.waits, walker.takes_turns = bool(row["waits"]), bool(row["takes_turns"])
    walker._lifted, walker._last_turn = bool(row["lifted"]), int(row["last_turn"])
    walker._stranded = bool(row.get("stranded"))
    walker._hold()
    return walker


def _go_on(walker: Walker, tiles: Mapping[int, DynamicTile]) -> None:
    mover = walker.mover
    data, mover._hero.saved = mover._hero.saved, None
    if data is not None:
        resume(mover, data, tiles)
    if walker._lifted and mover.moving:
        rest_after_run(walker)
    elif walker._lifted and not walker._stranded:
        rest(walker)
