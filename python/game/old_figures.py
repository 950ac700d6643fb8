"""Brings the guards and monsters of older saves to what they are today."""

from typing import Any

from tilestep import Cell, FaceDirection, Floor, MonsterSpec, Realm, World, load_actors, spawn_actor

from .rules.sides import ahead

Data = dict[str, Any]

_KEPT = "id", "type", "entity", "hp", "max_hp", "monster_id"
_ROUNDS = {
    "Barracks": {
        "HallGuard": [(12, 3), (7, 3)],
        "MessGuard1": [(25, 3), (25, 6), (21, 6), (21, 3)],
        "MessGuard2": [(27, 6), (27, 3), (31, 3), (31, 6)],
        "Sentry": [],
    },
    "Throne": {
        "PoolGuard1": [(6, 14), (6, 18), (2, 18), (2, 14)],
        "PoolGuard2": [(2, 18), (2, 14), (6, 14), (6, 18)],
    },
}
"""The corners of each guard's round, in the order in which the game used to post them."""


def migrate_figures(state: Data) -> None:
    """Change the `state` of the first release. What the kit now saves comes from stand-ins."""
    floors = (part for name, part in state.items() if name.startswith("floor:"))
    tiles = {it["id"]: it for floor in floors for layer in floor["layers"] for it in layer["tiles"]}
    realm = Realm(World())
    state["guards"]["tiles"] = [it["tile"] for it in state["guards"].pop("rounds")]
    _monsters(state["actors"], tiles, realm)
    realm.world.close()


def _monsters(actors: Data, tiles: dict[int, Data], realm: Realm) -> None:
    """They counted ticks. One that was about to strike now aims anew."""
    specs, entities = (
        load_actors("res://data/actors.yaml"),
        {e["id"]: e for e in actors["entities"]},
    )
    layer = Floor(1, 1, name="monsters", world=realm.world).add_layer("things").dynamic_layer
    for place, old in enumerate(actors["actors"]):
        if "marks" not in old or not isinstance(spec := specs[old["monster_id"]], MonsterSpec):
            continue
        tile = tiles[entities[old["entity"]]["tile"]]
        new = spawn_actor(realm, layer.create_dynamic(1, tile["x"], tile["y"]), spec).snapshot()
        new |= {key: old[key] for key in _KEPT}
        new["state"] = "chase" if old["state"] == "attack" else old["state"]
        if "king" in old:
            names = "shielded", "attacks_made", "attack", "heading"
            new["own"] = dict(zip(names, old["king"], strict=True))
        actors["actors"][place] = new


def migrate_guards(state: Data) -> None:
    """They were bare tiles that the game made. Now each one's node goes on where his tile was."""
    old, goals, moved = state["guards"], state["pieces"]["goals"], dict[str, list[int]]()
    state["guards"] = {"rune": old["rune"], "moved": moved}
    for floor, rounds in _ROUNDS.items():
        for layer in state[f"floor:{floor}"]["layers"]:
            tiles = {it["id"]: it for it in layer["tiles"] if it["id"] in old["tiles"]}
            layer["tiles"] = [it for it in layer["tiles"] if it["id"] not in tiles]
            for (name, corners), id in zip(rounds.items(), old["tiles"], strict=False):
                if corners and (tile := tiles.get(id)) is not None:
                    moved[name] = [tile["x"], tile["y"], tile["face"]]
                    goals[f"{floor}/{name}"] = [_next_corner(tile, corners), 0, 0]
    for ground in state["realm"]["floors"].values():
        ground["walkers"] = [it for it in ground["walkers"] if it["tile"] not in old["tiles"]]


def _next_corner(tile: Data, corners: list[Cell]) -> int:
    """The nearest one that he faces; he may be standing on it."""
    cell, face = (tile["x"], tile["y"]), FaceDirection(tile["face"])
    line = (ahead(cell, face, steps) for steps in range(6))
    return next((corners.index(it) for it in line if it in corners), 0)
