"""Brings the guards and monsters of a save of the first release to what they are today."""

from typing import Any

from tilestep import Floor, MonsterSpec, Realm, World, load_actors, load_plans, spawn_actor

Data = dict[str, Any]

_KEPT = "id", "type", "entity", "hp", "max_hp", "monster_id"


def migrate_figures(state: Data) -> None:
    """Change the `state` of a snapshot. What the kit now saves is taken from stand-ins."""
    floors = (part for name, part in state.items() if name.startswith("floor:"))
    tiles = {it["id"]: it for floor in floors for layer in floor["layers"] for it in layer["tiles"]}
    realm = Realm(World())
    _guards(state["guards"], tiles, realm)
    _monsters(state["actors"], tiles, realm)
    realm.world.close()


def _guards(guards: Data, tiles: dict[int, Data], realm: Realm) -> None:
    """The game counted their steps itself, and now each one's mover has his patrol."""
    plans, rounds = load_plans("res://data/plans.yaml"), guards.pop("rounds")
    layer = Floor(1, 1, name="guards", world=realm.world).add_layer("things").dynamic_layer
    guards["tiles"] = [it["tile"] for it in rounds]
    for it in rounds:
        plan, mover = plans[it["plan"]], layer.create_dynamic(1, 0, 0).mover
        mover.push(plan.steps[it["step"] :]).push(plan).start()
        tiles[it["tile"]]["mover"]["run"] = mover.snapshot()["run"]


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
