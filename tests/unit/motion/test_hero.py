"""The hero's settings, terrain, triggers, ice and stairs."""

import pytest

import tilestep as ts
from tilestep import BlockReason, EndReason
from tilestep import FaceDirection as D
from unit.motion.rooms import NUMS, Room, at, build, held, realm_of


def record(room, *names, **options):
    log = []
    for name in names:
        room.realm.on_trigger(name, lambda t: log.append((t.name, t.cell)), **options)
    return log


def test_config_changes_only_what_is_given_and_gives_a_snapshot():
    mover = Room("@").hero.mover
    before = mover.get_config()
    mover.config(auto_save=True).config(ignore_terrain=True)
    assert before == ts.HeroMoverConfig(False, False, False)
    assert mover.get_config() == ts.HeroMoverConfig(True, True, False)


def test_opting_in_keeps_the_mover_and_its_hooks():
    room, codes = Room("..#"), []
    tile = room.tile(0, 0)
    mover = tile.mover
    mover.add_hook(on_step_end=lambda code, *_: codes.append(code))
    walker = room.realm.add(tile)
    assert (walker.mover, tile.walker, room.walk(D.RIGHT, 5, walker)) == (mover, walker, (1, 0))
    assert codes == [ts.HeroMoveCode.STEP, ts.HeroMoveCode.CANNOT_MOVE]
    assert walker.last_blocked == ts.Blocked(BlockReason.TERRAIN, (2, 0))


def test_what_cannot_opt_in_is_refused_and_left_as_it_was():
    room = Room("@..")
    tile = room.tile(1, 0)
    with pytest.raises(ValueError, match="cells a side"):
        room.realm.add(tile, size=(0, 1))
    tile.step(D.RIGHT)
    with pytest.raises(ts.MoverBusyError):
        room.realm.add(tile)
    with pytest.raises(ValueError, match="already"):
        room.realm.add(room.hero.tile)
    assert (tile.walker, room.terrain.walkers) == (None, (room.hero,))


def test_with_no_top_implementation_nothing_moves_and_the_run_ends():
    room = Room("@..")
    mover = room.hero.mover.use_top_implementation(None)
    assert room.world.run(mover.step(D.RIGHT, 2).run()) is EndReason.STOPPED
    assert at(room.hero) == (0, 0)


def test_a_hero_off_the_map_can_turn_and_come_back():
    room = Room("@#")
    assert (room.walk(D.LEFT), room.hero.last_blocked.reason) == ((0, 0), BlockReason.BOUNDS)
    room.hero.mover.config(allow_out_bound=True)
    assert room.walk(D.LEFT) == (-1, 0)
    room.hero.mover.config(allow_out_bound=False).face(D.UP).speed(50)
    assert room.walk(D.RIGHT, 3) == (0, 0)


def test_a_subclass_of_the_default_changes_one_part():
    class NoMud(ts.DefaultHeroMoveTopImpl):
        def can_pass(self, handler):
            return handler.next_loc != (2, 0) and super().can_pass(handler)

    room = Room("@.%")
    room.hero.mover.use_top_implementation(NoMud(room.realm))
    assert (room.walk(D.RIGHT, 2), room.hero.last_blocked.reason) == ((1, 0), BlockReason.RULE)


def test_a_ledge_is_crossed_one_way():
    room = Room("@ v .")
    assert (room.walk(D.DOWN), room.walk(D.UP)) == ((0, 1), (0, 1))
    assert (room.walk(D.DOWN), room.walk(D.UP)) == ((0, 2), (0, 2))


def test_the_path_map_follows_every_kind_of_edit():
    room = Room("@%# $..")
    ground, terrain = room.floor["ground"], room.terrain
    costs = [terrain.path_map.get_cost(*cell) for cell in [(0, 0), (1, 0), (2, 0), (0, 1)]]
    assert costs == [1, 5, float("inf"), float("inf")] and terrain.path_map.is_opaque(2, 0)
    ground.set_block(0, 2, 0)
    terrain.set_cell_rule(2, 1, ts.TileRule(cost=2.5))
    ground.put_map_data([[NUMS["#"] | 1 << 31, NUMS["%"]]], 1, 1)
    assert [terrain.path_map.get_cost(2, 0), terrain.path_map.get_cost(2, 1)] == [1, 2.5]
    assert terrain.path_map.is_solid(1, 1)
    room.floor.resize(5, 2, (-2, 0))
    assert room.walk(D.LEFT, 9) == (-2, 0)
    room.floor.remove_layer("ground")
    assert not terrain.path_map.is_solid(1, 1)


def test_the_rule_of_number_0_is_for_cells_with_nothing_on_them():
    assert Room("@%%.", "  0: solid").walk(D.RIGHT, 3) == (2, 0)


def test_triggers_fire_by_tile_and_by_cell_and_only_on_real_moves():
    room = Room("@c.D", "cells: {room: [{at: [1, 0], on_enter: trap}]}")
    assert room.realm.unhandled_triggers >= {"trap", "coin"}
    log = record(room, "coin", "gone", "trap", "door", "talk")
    room.hero.mover.step(D.RIGHT).face(D.UP).speed(50)
    room.walk(D.RIGHT, 5)
    assert room.world.run(room.hero.interact())
    names = ["coin", "trap", "gone", "door", "talk"]
    assert log == list(zip(names, [(1, 0)] * 3 + [(3, 0)] * 2, strict=True))
    room.hero.tile.set_face_direction(D.LEFT)
    assert not room.world.run(room.hero.interact())
    assert room.realm.unhandled_triggers == {"press", "lift"}


def test_an_async_trigger_holds_the_hero():
    room = Room("@c.")
    record(room, "gone")
    room.realm.on_trigger("coin", lambda trigger: room.world.sleep(1))
    room.hero.tile.step(D.RIGHT, 2)
    room.world.advance(1.19)
    assert at(room.hero) == (1, 0)
    room.world.advance(0.01)
    assert at(room.hero) == (2, 0)


def test_others_set_off_only_the_triggers_for_anyone():
    room = Room("@... .cp.")
    log, everyone = record(room, "coin", "gone"), record(room, "press", "lift", anyone=True)
    room.walk(D.RIGHT, 3, room.add(0, 1))
    assert (log, everyone) == ([], [("press", (2, 1)), ("lift", (2, 1))])


def test_a_large_character_is_hit_and_talked_to_on_any_of_its_cells():
    room, met = Room("... @.."), []
    ogre = room.realm.add(room.tile(1, 0, NUMS["D"]), size=(2, 2))
    for name in ("door", "talk"):
        room.realm.on_trigger(name, lambda trigger: met.append((trigger.event, trigger.tile)))
    room.walk(D.RIGHT)
    room.world.run(room.hero.interact())
    assert met == [(ts.TriggerEvent.HIT, ogre.tile), (ts.TriggerEvent.INTERACT, ogre.tile)]


def test_a_trigger_without_a_handler_is_reported_and_the_walk_goes_on(caplog):
    room = Room("@c.")
    record(room, "coins", "gone")
    assert room.walk(D.RIGHT, 2) == (2, 0)
    assert 'unknown trigger "coin"; did you mean "coins"?' in caplog.text


@pytest.mark.parametrize("by", ["trigger", "hook"])
@pytest.mark.parametrize("ground", ["", "  '@': {}\ncells: {room: [{at: [1, 0], slippery: on}]}"])
def test_stopping_from_the_arrival_callback_makes_exactly_one_step(by, ground):
    room = Room("@c....", ground)
    mover = room.hero.mover
    room.realm.on_trigger("coin", lambda _: mover.controller.stop() if by == "trigger" else None)
    if by == "hook":
        mover.add_hook(on_step_end=lambda *_: mover.controller.stop())
    assert room.walk(D.RIGHT, 5) == (1, 0)


@pytest.mark.parametrize(("row", "end"), [("@~~~..", 4), ("@~~#", 2), ("@~~$.", 2), ("@~~", 2)])
def test_ice_carries_on_to_firm_ground_or_an_obstacle(row, end):
    room = Room(row)
    assert room.world.run(room.hero.mover.step(D.RIGHT).run()) is EndReason.FINISHED
    assert at(room.hero) == (end, 0)


def test_a_stop_in_mid_step_does_not_end_a_slide():
    room = Room("@~~~...")
    run = room.hero.tile.step(D.RIGHT, 3)
    room.world.advance(0.15)
    assert room.hero.sliding
    assert (room.world.run(run.stop()), at(room.hero)) == (EndReason.STOPPED, (4, 0))


def test_a_teleport_from_the_ice_ends_the_slide():
    room = Room("@~~. ....")
    room.hero.mover.add_hook(on_step_end=lambda code, step, tile, _: tile.y or tile.set_pos(0, 1))
    assert room.walk(D.RIGHT) == (0, 1)


STAIRS = """
cells:
  room: [{at: [2, 0], stairs: {floor: cellar, to: [0, 0], face: down}}]
  cellar: [{at: [0, 0], stairs: {floor: room, to: [2, 0]}}]
"""


def test_stairs_lead_to_another_floor_and_back_and_floors_keep_their_state():
    room = Room("@... $... ....", STAIRS)
    hero, made = room.hero, []
    room.realm.load_floor = lambda name: made.append(name) or build(room.realm, ".. ..", name)
    room.walk(D.DOWN)
    room.walk(D.UP)
    with room.world.journal.collect() as changes:
        assert room.walk(D.RIGHT, 3) == (0, 0)
    cellar = hero.terrain
    assert (cellar.floor.name, hero.tile.face_direction) == ("cellar", D.DOWN)
    assert (
        ts.TileTransferred(hero.tile, room.things, (2, 0), cellar.floor["things"], (0, 0))
        in changes
    )
    assert (held(room.terrain), held(cellar)) == ({}, {(0, 0): {hero}})
    room.walk(D.DOWN)
    assert (room.walk(D.UP), hero.terrain, room.boxes()) == ((2, 0), room.terrain, [(0, 2)])
    assert (made, list(room.things.dynamic_layer)) == (["cellar"], [hero.tile])


def test_a_taken_landing_puts_the_hero_beside_it():
    room = Room("@..", STAIRS)
    cellar = build(room.realm, ".# ..", "cellar")
    room.realm.add(cellar["things"].dynamic_layer.create_dynamic(9, 0, 0))
    assert room.walk(D.RIGHT, 2) == (0, 1)


def test_stairs_to_nowhere_fail_the_run_with_a_message():
    room = Room("@..", STAIRS)
    build(room.realm, ".", "celar")
    with pytest.raises(KeyError, match='did you mean "celar"'):
        room.walk(D.RIGHT, 2)
    assert held(room.terrain) == {(2, 0): {room.hero}}


@pytest.mark.parametrize("on", [True, False])
def test_auto_save_comes_before_a_hit_and_after_a_change_of_floor(on):
    room = Room("@.. D#.", STAIRS)
    build(room.realm, ".", "cellar")
    log = record(room, "door")
    room.hero.mover.config(auto_save=on).add_hook(
        on_auto_save=lambda moment, tile, mover: log.append(
            (moment, tile.walker.terrain.floor.name)
        )
    )
    for direction in (D.DOWN, D.RIGHT, D.DOWN, D.RIGHT):
        room.walk(direction)
    hit, moved = (ts.AutoSaveMoment.BEFORE_HIT, "room"), (ts.AutoSaveMoment.FLOOR_CHANGED, "cellar")
    assert log == ([hit, ("door", (0, 1)), moved] if on else [("door", (0, 1))])


def test_a_world_has_one_realm_and_a_closed_floor_leaves_it():
    realm = realm_of()
    build(realm, ".").close()
    assert (ts.Realm.of(realm.world), ts.Realm.of(ts.World())) == (realm, None)
    assert realm.snapshot()["floors"] == {}
    with pytest.raises(ValueError, match="already has a realm"):
        ts.Realm(realm.world)
