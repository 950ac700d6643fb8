"""# Scenes as data

`load_scene` turns a `.tscn` into frozen data, so that tests and replays can use what was painted
with no engine running. `Scene.build` makes a world of that data. It has the same `world.hash()` as
the live scene's world, both at the start and after the same commands.

```python
# tests/test_painted_cellar.py
from tilestep import Steering, load_scene


def test_the_hero_walks_where_she_is_sent():
    scene = load_scene("res://scenes/floors/cellar.tscn")
    [hero] = (spawn for spawn in scene.levels["Cellar"].spawns if spawn.name == "Wren")
    x, y = hero.cell

    game = scene.build()
    Steering.of(game.realm)
    game.world.send("hero.walk_to", x + 2, y, False)
    game.world.advance(2)
    assert game.realm.hero.tile.x == x + 2
```

The path is a `res://` path, or that of a file in a project. The scene must have one world: its root
is a `GridWorld`, `GridLevel`, `GridLayer` or `GridTileMap`, or one such node lies above all the
others. A second `GridWorld` inside the first is left out, with a warning.

## What becomes data

Each floor becomes a `Level`, with its layers and face groups as `floor`, its `rules`, its tile
`names` and its `spawns`. These nodes become a `Spawn`:

| Node | `kind` | `properties` |
|---|---|---|
| `MonsterNode`, `PlayerNode`, `NpcNode` | `monster`, `player`, `npc` | `spec`, `dialogues`, `path`, and its metadata |
| the tile that a `GridInput` takes | `hero` | |
| `Marker2D` | `marker` | `path` and its metadata |
| an object of a `TiledLevel` | its class | its properties |

A marker belongs to the layer above it, or else to the first layer of the nearest level.
[Pieces](pieces.md), crowds, fog and story files are built as they are in the engine. A `StageLevel`
and a `TiledLevel` are floors like any other, and a stage's battles are built too. A `SokobanLevel`
has a world of its own, which `Scene.build_puzzle` makes.

Code on nodes is not data. A build runs no `_ready` of the game, and knows nothing of a
`floor_type`, an overridden `spawn_enemy`, the targets of signals, or the hero of a `playable`
level.

## The rules script

Keep what your game does to the world in a module that does not import the engine. Name it in the
`rules_script` of the `GridWorld`, or of a `GridLevel` that has no world above it. The node and
`Scene.build` both call its `set_up(realm, scene)` with a `SceneWorld`. They do so after the actors
and pieces are made, and before a `GridInput` looks for a hero. What it returns is `rules` on the
`SceneWorld`, and on the node from its `_ready` on.

### Actors of your own

If that module has a `make_actor(spec, dialogues)`, it is called for each actor's node, before
`set_up`. It returns a new actor, or `None` for the ready-made one. The node's signals follow that
actor's hooks.

```python
# res://lair_rules.py
from tilestep import MonsterActor


class Troll(MonsterActor):
    def on_damaged(self, amount):
        self.heal(1)


def make_actor(spec, dialogues):
    return Troll(spec) if spec.name == "troll" else None


def set_up(realm, scene):
    pass
```

`spec.name` is the node's `actor_name`, or its own name if it has no `actors_file`. Pass `dialogues`
on to an `NpcActor`.

### Generated floors

A game that digs its floors in code paints none. Give the scene one `GridLevel` as a model, with
`bounds` for the size of a floor, and with layers that have a TileSet and no paint.
`SceneWorld.new_floor` makes more floors like it. The realm calls its `load_floor(name)` when the
hero goes to a floor that the world lacks, and when a save has such a floor.

Dig with `world.random`. A save holds its state, so the floors to come are the same after a load.
`world.seed` is what the world began with, and a load brings that of the save. For another dungeon
in each run, set the `seed` of the `GridWorld` in its `_enter_tree`, before the world is made. In a
test, use `load_scene(path).build(seed=3)`.

## Baking

Outside the engine, `load_scene` starts a headless one through `tilestep godot`, and keeps the
result as JSON in `.godot/baked`. This is called baking. It bakes again when the content of any of
these has changed:

- the scene, the scenes that it instances, and their resources and scripts;
- the YAML and level files that they name, and the project's Python modules that were imported;
- `project.godot`, the addons, and the kit.

A bake may take up to 600 seconds. Processes that ask at the same time wait for one bake. Scripts
are imported and nodes are made, autoloads included, but none enters the tree. So only module code,
constructors and setters run. If such code opens a file by itself, a change of that file does not
cause a new bake.

Inside the engine, an exported game included, `load_scene` reads the scene directly and gives the
same result. The editor runs only tool scripts, so there it raises `BakeError`.
"""  # noqa: E501
