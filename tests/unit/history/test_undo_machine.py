"""Whatever a player does, and whenever: moves, pushes, throws, saves, loads, undos and redos."""

import logging
import tempfile

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import tilestep as ts
from tilestep import FaceDirection as D
from unit.history.test_kept_texts import assert_nothing_is_stale
from unit.motion.rooms import NUMS, Room, build, held, rebuilt

PICTURE = """
    .cD.~~.
    $@$.~..
    .p$..#.
    ..~~...
"""
STAIRS = """
cells:
  room:
    - {at: [0, 0], stairs: {floor: cellar, to: [1, 0]}}
  cellar:
    - {at: [0, 0], stairs: {floor: room, to: [1, 0]}}
"""
BOX = NUMS["$"]
WAYS = st.sampled_from([D.LEFT, D.UP, D.RIGHT, D.DOWN])
# A step takes 6 ticks, so most of these end in mid-step.
TICKS = st.sampled_from([1, 2, 4, 7, 12, 40])
SLOTS = st.sampled_from(["a", "b"])


class Dungeon(Room):
    """Boxes, ice, doors, coins, spikes, monsters, a sword, and a cellar made on demand."""

    def __init__(self, timing, folder, rest):
        super().__init__(PICTURE, STAIRS, timing=timing, rest_other_floors=rest)
        world, realm = self.world, self.realm
        realm.load_floor = lambda name: build(realm, "..c. .D..", name)
        self.player = ts.spawn_actor(realm, self.hero.tile, ts.PlayerSpec(max_hp=4))
        drops = (ts.DropChance("gel", count=(1, 5), num=21),)
        for x, y, patrol in (
            (1, 3, ts.Patrol.STAND),
            (3, 1, ts.Patrol.RANDOM),
            (6, 3, ts.Patrol.RANDOM),
        ):
            spec = ts.MonsterSpec(max_hp=2, sight=2, speed=5, pause=0.1, patrol=patrol, drops=drops)
            ts.spawn_actor(realm, self.tile(x, y, 20), spec)
        self.guard = realm.add(self.tile(6, 1, 23))
        self.guard.mover.push([ts.Wander()]).start()
        self.sword = ts.ThrownSword(ts.ActorSystem.of(world), damage=2)
        for name in ("gone", "talk", "lift"):
            realm.on_trigger(name, lambda trigger: None)
        realm.on_trigger("coin", self.collect)
        realm.on_trigger("door", self.open)
        realm.on_trigger("press", lambda trigger: self.player.take_damage(2))
        world.on_command("throw", self.throw)
        ts.Steering.of(realm)
        self.undo, self.saves = ts.Undo.of(world), ts.Saves(world, folder)

    def collect(self, trigger):
        trigger.layer.set_block(0, *trigger.cell)
        self.player.inventory.add("coin")

    async def open(self, trigger):
        trigger.layer.set_block(24, *trigger.cell)
        await self.world.sleep(0.1)
        trigger.layer.set_block(0, *trigger.cell)

    def throw(self, way):
        if not self.sword.flying and not self.player.is_dead:
            self.undo.mark()
            self.on_mark()
            self.sword.throw(self.player.entity, D(way))

    def floors(self):
        names = [name for name in ("room", "cellar") if self.world.has_state(f"floor:{name}")]
        return [self.realm.terrain(name).floor for name in names]

    def view(self):
        """What a player sees, read from the objects. A tile counts on the cell that it leaves."""
        seen = {"tick": self.world.tick_count, "dice": hash(self.world.random.getstate()[1])}
        for floor in self.floors():
            for layer in floor.layers:
                cells, tiles = layer.cells.copy(), []
                for tile in layer.dynamic_layer:
                    if tile.num == BOX:
                        cells[tile.y, tile.x] = BOX
                    else:
                        tiles.append((tile.id, tile.num, tile.x, tile.y, tile.face_direction))
                seen[floor.name, layer.name] = cells.tolist(), sorted(tiles)
        actors = self.world.snapshot()["state"]["actors"]["actors"]
        seen["health"] = [(actor["entity"], actor["hp"]) for actor in actors]
        seen["drops"] = [(drop.item, drop.count) for drop in ts.Drops.of(self.world)]
        seen["hero"] = self.player.inventory.snapshot(), self.player.hp, self.player.is_dead
        seen["sword"] = self.sword.flying, self.sword.entity.position
        return seen


class Play(RuleBasedStateMachine):
    """The model is two plain lists of views."""

    def __init__(self, timing, rest):
        super().__init__()
        self.timing, self.rest, self.folder = timing, rest, tempfile.TemporaryDirectory()
        self.game = Dungeon(timing, self.folder.name, rest)
        self.world, self.undo = self.game.world, self.game.undo
        self.past, self.future, self.saved, self.starts = [], [], {}, {}
        self.landed = self.start = None
        self.game.on_mark = self.moved
        self.game.realm.referee.moves.listeners.append(self.moved)
        self.errors = logging.Handler()
        self.errors.emit = lambda record: self.logged.append(self.errors.format(record))
        self.logged = []
        logging.getLogger("tilestep").addHandler(self.errors)

    def teardown(self):
        logging.getLogger("tilestep").removeHandler(self.errors)
        self.world.close()
        self.folder.cleanup()

    def moved(self):
        view, pile = self.game.view(), self.undo._history.past
        # Two equal marks in a row count as one. Views leave out too much to tell if they are.
        kept = len(pile._steps) + (pile.loose is not None) + (pile.top is not None)
        if self.past[-1:] != [view] or kept > len(self.past):
            self.past.append(view)
        self.start = self.start or self.past[-1]
        self.future, self.landed = [], None

    def run(self, ticks):
        for _ in range(ticks):
            self.world.tick()
            self.nothing_is_lost_or_doubled()

    def land(self, view):
        self.landed = view
        assert self.game.view() == view

    @initialize(ways=st.lists(WAYS, max_size=3))
    def begin(self, ways):
        for way in ways:
            self.step(way, 12)

    @rule(way=WAYS, ticks=TICKS)
    def step(self, way, ticks):
        self.world.send("hero.press", way)
        self.world.send("hero.release", way)
        self.run(ticks)

    @rule(x=st.integers(0, 6), y=st.integers(0, 3), ticks=TICKS)
    def walk_to(self, x, y, ticks):
        self.world.send("hero.walk_to", x, y)
        self.run(ticks)

    @rule(way=WAYS, ticks=TICKS)
    def throw(self, way, ticks):
        self.world.send("throw", way)
        self.run(ticks)

    @rule(ticks=TICKS)
    def wait(self, ticks):
        self.world.send("hero.wait")
        self.run(ticks)

    @precondition(lambda self: self.past)
    @rule()
    def undo_gives_the_state_before_the_move(self):
        present, was_moving = self.game.view(), self.game.hero.mover.moving
        is_whole = not self.undo._is_in_mid_move()
        assert not (is_whole and was_moving and self.landed is None)
        assert self.undo.undo()
        self.future += [present] * is_whole
        self.land(self.past.pop())

    @precondition(lambda self: self.future)
    @rule()
    def redo_gives_the_state_before_the_undo(self):
        assert self.undo.redo()
        self.past.append(self.landed)
        self.land(self.future.pop())

    @precondition(lambda self: self.past and self.landed is None)
    @rule()
    def restart_gives_the_state_before_the_first_move(self):
        self.past += [self.game.view()] * (not self.undo._is_in_mid_move())
        assert self.undo.restart()
        self.future = []
        self.land(self.start)

    @rule(slot=SLOTS)
    def saving_changes_nothing(self, slot):
        before = self.world.hash()
        self.game.saves.save(slot)
        self.saved[slot], self.starts[slot] = self.game.view(), self.start
        assert self.world.hash() == before

    @precondition(lambda self: self.saved)
    @rule(data=st.data(), way=WAYS)
    def a_load_gives_what_was_saved_as_in_a_new_game(self, data, way):
        slot = data.draw(st.sampled_from(sorted(self.saved)))
        other = Dungeon(self.timing, self.folder.name, self.rest)
        for game in (self.game, other):
            game.saves.load(slot)
            assert game.view() == self.saved[slot]
        self.past, self.future, self.start, self.landed = [], [], self.starts[slot], None
        for world in (self.world, other.world):
            world.send("hero.press", way)
            world.send("hero.release", way)
        for _ in range(3):
            assert self.world.snapshot() == other.world.snapshot()
            self.run(6)
            for _ in range(6):
                other.world.tick()
        assert self.world.hash() == other.world.hash()
        other.world.close()

    @invariant()
    def nothing_is_lost_or_doubled(self):
        game = self.game
        tiles = [
            t for floor in game.floors() for layer in floor.layers for t in layer.dynamic_layer
        ]
        assert len({tile.id for tile in tiles}) == len(tiles)
        lifted = sum(tile.num == BOX for tile in tiles)
        assert len(game.boxes()) + lifted == PICTURE.count("$")
        assert game.realm.hero is game.hero and game.hero.tile in tiles
        assert game.player.entity.tile is game.hero.tile
        drops = list(ts.Drops.of(self.world))
        assert {tile for tile in tiles if tile.num == 21} == {drop.entity.tile for drop in drops}
        assert self.logged == []

    @invariant()
    def occupancy_equals_one_rebuilt(self):
        for floor in self.game.floors():
            terrain = self.game.realm.terrain(floor.name)
            assert held(terrain) == rebuilt(terrain)
            standing = [walker.cells for walker in terrain.walkers]
            assert len(set(standing)) == len(standing)

    @invariant()
    def each_coin_is_on_the_floor_or_in_the_purse(self):
        floors = self.game.floors()
        lying = sum(int((floor["ground"].cells == NUMS["c"]).sum()) for floor in floors)
        assert lying + self.game.player.inventory.count("coin") == len(floors)

    @invariant()
    def what_is_kept_equals_what_is_fresh(self):
        assert_nothing_is_stale(self.world)

    @invariant()
    def the_wanderer_goes_on(self):
        assert self.game.guard.mover.moving

    @invariant()
    def the_history_is_as_long_as_the_model(self):
        assert (self.undo.can_undo, self.undo.can_redo) == (bool(self.past), bool(self.future))


@pytest.mark.parametrize(
    ("timing", "rest"),
    [(ts.Timing.REAL_TIME, False), (ts.Timing.REAL_TIME, True), (ts.Timing.TURNS, True)],
)
def test_the_invariants_hold_whatever_the_player_does(timing, rest):
    options = settings(max_examples=10, stateful_step_count=25, deadline=None)
    run_state_machine_as_test(lambda: Play(timing, rest), settings=options)
