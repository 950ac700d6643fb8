"""A stage in a world: its walls, its runner and its battles."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilestep import (
    ActorSystem,
    BattleState,
    DataError,
    FaceDirection,
    Floor,
    MonsterSpec,
    Realm,
    RuleBook,
    RunnerSpec,
    Space,
    StagePlay,
    TileRule,
    World,
    load_stage,
    spawn_actor,
)
from tilestep.levels._stage.definition import StageRect

STAGE = load_stage(
    "test.map",
    text="""
    map cave
    world 2000 720
    camera 0 0 2000 720
    player_spawn 100 610
    collision 0 610 1600 110
    collision 200 450 100 10
    battle_zone hall 640 0 64 720 640 0 640 720
    spawn a 1000 610
    spawn b 1200 610
    endbattle_zone
    """,
)
PEACEFUL = replace(STAGE, battle_zones=())


def start(stage=STAGE, **options):
    return StagePlay(Realm(World()), stage, **options)


def feet(runner):
    x, y = runner.entity.position
    return x * 32, y * 32 + runner.spec.height / 2


def run(play, way, seconds):
    play.world.send("runner.run", way)
    play.world.advance(seconds)


def grid_hero(play, x, y):
    return play.realm.add_hero(play.floor["actors"].dynamic_layer.create_dynamic(1, x, y))


def walk(walker, direction, steps):
    walker.realm.world.run(walker.mover.step(direction, steps).run())


def dummies(play, zone, spawn):
    return ActorSystem.of(play.world).spawn("dummy", 30, 5, floor=play.floor.name)


rects = st.builds(StageRect, *[st.integers(-40, 110)] * 2, *[st.integers(0, 70)] * 2)


@given(st.lists(rects, max_size=4), st.integers(7, 40))
def test_a_cell_is_solid_just_if_a_rectangle_overlaps_it(collisions, size):
    play = start(replace(PEACEFUL, width=100, height=90, collisions=collisions), cell_size=size)
    terrain = play.realm.terrain("cave")
    for x in range(-(-100 // size)):
        for y in range(-(-90 // size)):
            assert terrain.rule_at(x, y).solid == any(
                min(r.x + r.width, (x + 1) * size) > max(r.x, x * size)
                and min(r.y + r.height, (y + 1) * size) > max(r.y, y * size)
                for r in collisions
            )


def test_a_body_meets_the_rectangle_where_a_mover_meets_its_cell():
    play = start()
    stone = ActorSystem.of(play.world).spawn("stone", 2.5, 1, floor="cave")
    Space.of(play.world).add_body(stone, gravity=(0, 50))
    walker = grid_hero(play, 4, 15)
    walk(walker, FaceDirection.DOWN, 9)
    play.world.advance(2)
    assert (walker.tile.y, (stone.position[1] + 0.5) * 32) == (18, 610)


def test_a_given_floor_grows_and_its_own_walls_still_stop_bodies():
    realm = Realm(World())
    floor = Floor(12, 20, name="mine", world=realm.world)
    floor.add_layer("paint").set_block(5, 10, 18)
    realm.add_floor(floor, RuleBook({5: TileRule(solid=True)}))
    play = StagePlay(realm, STAGE, floor=floor)
    runner = play.add_runner()
    run(play, 1, 2)
    assert feet(runner) == (320 - 16, 610) and floor.width == 63 and StagePlay.of(floor) is play


def test_too_many_cells_are_refused():
    with pytest.raises(DataError, match="use larger cells"):
        start(replace(STAGE, width=1e300))


def test_a_held_jump_reaches_a_ledge_and_a_tap_does_not():
    tops = []
    for hold in 0.02, 1:
        play = start()
        runner, heights = play.add_runner(), []
        play.world.add_hook(on_tick_end=lambda _, r=runner, h=heights: h.append(610 - feet(r)[1]))
        play.world.advance(0.1)
        play.world.send("runner.jump", True)
        play.world.advance(hold)
        play.world.send("runner.jump", False)
        play.world.advance(1)
        tops.append(max(heights))
        assert runner.body.on_ground
    assert tops[0] < 80 and 190 < tops[1] <= 200


def test_there_is_no_jump_in_mid_air():
    play = start(replace(STAGE, player_spawn=(100, 100)))
    runner = play.add_runner()
    play.world.send("runner.jump")
    play.world.advance(0.1)
    assert runner.body.velocity[1] > 0


def test_a_spawn_inside_the_ground_is_lifted_out():
    assert feet(start(replace(STAGE, player_spawn=(100, 700))).add_runner()) == (100, 610)


def test_the_side_of_the_world_stops_him_and_a_pit_respawns_him():
    play = start(PEACEFUL)
    runner, places = play.add_runner(), []
    runner.add_hook(on_respawn=lambda runner: places.append(feet(runner)))
    run(play, -1, 1)
    assert feet(runner) == (16, 610)
    run(play, 1, 6)
    assert places == [(100, 610)]


def test_a_battle_locks_the_camera_and_the_runner_until_it_is_won_and_comes_once():
    play = start(spawner=dummies)
    runner, events = play.add_runner(), []
    play.add_hook(
        on_battle_start=lambda *_: events.append("start"),
        on_battle_won=lambda *_: events.append("won"),
    )
    run(play, 1, 5)
    assert feet(runner)[0] == 1280 - 16 and play.camera_bounds == (640, 0, 640, 720)
    run(play, -1, 3)
    assert feet(runner)[0] == 640 + 16
    for enemy in play.enemies_of("hall"):
        assert play.battle.id == "hall"
        ActorSystem.of(play.world).remove_entity(enemy)
        play.world.tick()
    run(play, -1, 1)
    assert feet(runner)[0] < 400 and play.camera_bounds == STAGE.camera
    run(play, 1, 2)
    assert events == ["start", "won"] and play.state_of("hall") is BattleState.WON


def test_a_fast_runner_does_not_skip_a_thin_trigger():
    zone = replace(STAGE.battle_zones[0], trigger=StageRect(700, 0, 1, 720))
    play = start(replace(STAGE, battle_zones=(zone,)))
    play.add_runner(RunnerSpec(speed=20_000))
    run(play, 1, 0.05)
    assert play.battle is zone


def test_dying_interrupts_a_battle_whose_enemies_wait():
    play = start()
    runner = play.add_runner()
    run(play, 1, 2)
    enemies = play.enemies_of("hall")
    runner.take_damage(99)
    play.world.tick()
    assert (play.state_of("hall"), runner.hp, play.battle) == ("interrupted", 5, None)
    play.world.advance(2)
    assert play.battle and play.enemies_of("hall") == enemies and len(enemies) == 2


def test_enemies_hurt_by_touch_and_fall_to_a_stomp():
    play = start()
    runner = play.add_runner()
    run(play, 1, 2.6)
    assert runner.hp == 4
    run(play, 0, 1.1)
    enemy, hp = play.enemies_of("hall")[0], runner.hp
    runner.entity.move_to(enemy.position[0], enemy.position[1] - 2.5)
    play.world.advance(0.3)
    assert (enemy.actor.hp, runner.hp) == (1, hp) and runner.body.velocity[1] < 0


def play_through(stage):
    """Strike all the time, walk to the nearest enemy or else right, and jump at ledges."""
    play = start(stage)
    runner, world = play.add_runner(), play.world
    for _ in range(3000):
        x = runner.entity.position[0]
        foes = play.enemies_of(play.battle.id) if play.battle else []
        world.send("runner.run", -1 if foes and foes[0].position[0] < x else 1)
        world.send("runner.strike")
        world.tick()
        if play.state_of("hall") is BattleState.WON:
            return play
    raise AssertionError("the battle was not won")


def test_commands_alone_win_a_battle_and_always_alike():
    assert play_through(STAGE).world.hash() == play_through(STAGE).world.hash()


def test_the_example_has_no_warnings_and_its_pit_can_be_jumped():
    stage = load_stage(Path(__file__).parents[3] / "data/levels/cavern.map")
    play = start(stage)
    runner = play.add_runner()
    run(play, 1, 2.7)
    play.world.send("runner.jump")
    play.world.advance(1.5)
    assert not stage.warnings and play.battle.id == "hall" and runner.body.on_ground


def test_the_grid_hero_is_fenced_in_with_monsters_until_they_die():
    play = start(enemy_num=9)
    hero = grid_hero(play, 18, 2)
    walk(hero, FaceDirection.RIGHT, 40)
    assert hero.tile.x == 39
    walk(hero, FaceDirection.LEFT, 40)
    assert hero.tile.x == 20
    enemies = play.enemies_of("hall")
    assert [enemy.tile.num for enemy in enemies] == [9, 9]
    for enemy in enemies:
        enemy.actor.take_damage(99)
    play.world.tick()
    walk(hero, FaceDirection.LEFT, 40)
    assert hero.tile.x == 0


def test_leaving_the_floor_interrupts_and_a_failing_spawner_blocks_nothing(caplog):
    def spawner(play, zone, spawn):
        if spawn.id == "a":
            raise RuntimeError("no such monster")
        cell = play.free_cell(spawn.x, spawn.y)
        tile = play.floor["actors"].dynamic_layer.create_dynamic(2, *cell)
        return spawn_actor(play.realm, tile, MonsterSpec())

    play = start(spawner=spawner)
    Floor(3, 3, name="attic", world=play.world).add_layer("actors")
    hero = grid_hero(play, 20, 2)
    play.world.tick()
    assert [enemy.cell for enemy in play.enemies_of("hall")] == [(37, 18)]
    assert "no such monster" in caplog.text
    hero.change_floor("attic", 1, 1)
    play.world.tick()
    assert play.state_of("hall") is BattleState.INTERRUPTED and play.hero is None


def test_a_zone_without_spawns_is_won_on_entering():
    play = start(replace(STAGE, battle_zones=(replace(STAGE.battle_zones[0], spawns=()),)))
    grid_hero(play, 20, 2)
    play.world.tick()
    assert play.state_of("hall") is BattleState.WON and play.battle is None


def test_closing_in_mid_battle_leaves_nothing():
    play = start()
    play.add_runner()
    run(play, 1, 2)
    play.close()
    run(play, 1, 1)
    state = play.world.snapshot()["state"]
    assert state["space"]["rects"] == state["actors"]["entities"] == []
    assert not {"stage:cave", "floor:cave"} & state.keys()
