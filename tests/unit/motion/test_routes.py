"""move_to, follow, wander and steering, on maps drawn in text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilestep import (
    DataError,
    Dir,
    EndReason,
    FaceDirection,
    Floor,
    MoveTo,
    PathGoal,
    PathMap,
    Realm,
    RuleBook,
    Stairs,
    Steering,
    TileRule,
    Timing,
    Wander,
    WhenBlocked,
    World,
    load_plans,
)

LEFT, UP, RIGHT, DOWN = tuple(FaceDirection)[1:5]
RULES = {1: TileRule(solid=True), 2: TileRule(slippery=True), 3: TileRule(stairs=Stairs("none"))}
RING = "H....", ".###.", "....."
FIELD = ".........", "....H....", "........."


class Map:
    """`#` is a wall, `~` ice, `>` stairs, `H` the hero, and any other letter a walker."""

    def __init__(self, *rows, seed=0, **options):
        self.world = World(seed)
        self.realm = Realm(self.world, RuleBook(RULES), **options)
        cells = [[".#~>".find(c) if c in "#~>" else 0 for c in row] for row in rows]
        self.layer = Floor(len(rows[0]), len(rows), world=self.world).add_layer("a", cells)
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter.isalpha():
                    tile = self.layer.dynamic_layer.create_dynamic(9, x, y)
                    (self.realm.add_hero if letter == "H" else self.realm.add)(tile)
                    setattr(self, letter, tile)
        self.steering = Steering.of(self.realm)

    def send(self, name, *args, then=0.0):
        self.world.send(f"hero.{name}", *args)
        self.world.advance(then)


def at(tile):
    return tile.x, tile.y


def test_a_route_chains_with_other_steps_and_hooks_see_ordinary_ones():
    m, seen = Map(*RING), []
    m.H.mover.add_hook(on_step_end=lambda code, step, *_: seen.append(step))
    run = m.H.mover.step(DOWN).move_to(1, 2).step(RIGHT).move_to(2, 2).start()
    assert m.world.run(run) is EndReason.FINISHED and run.route.arrived
    assert seen == [Dir(DOWN), Dir(DOWN), Dir(RIGHT), Dir(RIGHT)] and m.world.now == 400_000


@pytest.mark.parametrize("goal", [(1, 1), (99, -4)])
def test_an_unreachable_goal_ends_the_run_once(goal):
    m, ends = Map(*RING), []
    m.H.mover.add_hook(on_move_end=lambda *_: ends.append(at(m.H)))
    assert m.world.run(m.H.mover.move_to(*goal).step(DOWN).run()) is EndReason.NO_ROUTE
    assert ends == [(0, 0)]


def test_it_goes_as_near_as_it_can_and_says_so():
    m = Map("H..#.")
    run = m.H.mover.move_to(4, 0, arrive=PathGoal.NEAREST).start()
    assert m.world.run(run) is EndReason.FINISHED and at(m.H) == (2, 0) and not run.route.arrived


@pytest.mark.parametrize(
    ("policy", "opens", "reason", "cell", "detours", "waited"),
    [
        (WhenBlocked.REROUTE, False, EndReason.FINISHED, (4, 0), 1, 0),
        (WhenBlocked.GIVE_UP, False, EndReason.GAVE_UP, (2, 0), 0, 0),
        (WhenBlocked.WAIT, False, EndReason.TIMED_OUT, (2, 0), 0, 2),
        (WhenBlocked.WAIT, True, EndReason.FINISHED, (4, 0), 0, 0.85),
    ],
)
def test_the_caller_chooses_when_the_way_closes(policy, opens, reason, cell, detours, waited):
    m = Map(*RING)
    run = m.H.mover.move_to(4, 0, when_blocked=policy, timeout=2).start()
    m.world.advance(0.05)
    m.layer.set_block(1, 3, 0)
    m.world.advance(1)
    m.layer.set_block(0 if opens else 1, 3, 0)
    assert (m.world.run(run), at(m.H), run.route.detours) == (reason, cell, detours)
    assert run.route.waited == pytest.approx(waited, abs=0.02)


def test_a_wait_can_be_stopped():
    m = Map("H#.")
    run = m.H.mover.move_to(2, 0, when_blocked=WhenBlocked.WAIT, timeout=None).start()
    m.world.advance(10)
    assert m.world.run(run.stop(), limit=0.1) is EndReason.STOPPED


def test_stairs_are_walked_round_and_endless_sliding_is_given_up():
    m = Map("H>.", "...")
    assert m.world.run(m.H.mover.move_to(2, 0).run()) is EndReason.FINISHED
    m = Map("H~~~.")
    assert m.world.run(m.H.mover.move_to(2, 0).run()) is EndReason.GAVE_UP


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from("....#~"), min_size=22, max_size=22),
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=3),
    st.sampled_from(WhenBlocked),
    st.booleans(),
)
def test_crossing_routes_all_end_and_tell_the_truth(cells, goals, policy, diagonal):
    text = "".join(["H", *cells[:11], "a", *cells[11:], "b"])
    m = Map(*(text[row : row + 5] for row in range(0, 25, 5)))
    trips = list(zip((m.H, m.a, m.b), goals, strict=True))
    options = {"when_blocked": policy, "timeout": 0.3, "diagonal": diagonal}
    runs = [tile.mover.move_to(*goal, **options).start() for tile, goal in trips]
    for run, (tile, goal) in zip(runs, trips, strict=True):
        assert (m.world.run(run, limit=60) is EndReason.FINISHED) == (at(tile) == goal)


def test_a_follower_trails_its_leader_until_that_is_gone():
    m = Map("aH......")
    run = m.a.mover.follow(m.H, distance=2).start()
    m.H.step(RIGHT, 6)
    m.world.advance(2)
    assert at(m.a) == (5, 0) and run.route.arrived and m.world.hash()
    m.H.delete()
    assert m.world.run(run) is EndReason.TARGET_LOST


def test_chasing_the_unreachable_keeps_to_the_budget(monkeypatch):
    m, spent, find = Map(*["." * 20 + "#.."] * 9, "a" + "." * 19 + "#H."), {}, PathMap.find

    def counted(*args, budget, **options):
        spent[m.world.tick_count] = spent.get(m.world.tick_count, 0) + budget
        return find(*args, budget=budget, **options)

    monkeypatch.setattr(PathMap, "find", counted)
    m.H.mover.speed(5).wander().start()
    run = m.a.mover.speed(1).follow(budget=500, timeout=1).start()
    assert (
        m.world.run(run, limit=20) is EndReason.TIMED_OUT
        and m.a.x == 19
        and max(spent.values()) <= 500
    )


def test_by_turns_each_route_takes_one_step_a_turn_and_waits_in_turns():
    m = Map("H.......a", "#########", "b.......#", "c#.......", timing=Timing.TURNS)
    m.a.mover.follow().start()
    m.b.mover.move_to(7, 2).start()
    stuck = m.c.mover.move_to(0, 0, when_blocked=WhenBlocked.WAIT, timeout=2).start()
    m.world.advance(5)
    assert (m.a.x, m.b.x, stuck.done) == (8, 0, False)
    m.world.run(m.H.mover.move_to(2, 0).run())
    m.send("wait", then=1)
    assert (m.a.x, m.b.x, stuck.end_reason) == (5, 3, EndReason.TIMED_OUT)


def test_wandering_is_seeded_and_stays_in_its_radius():
    def trail(seed):
        m, cells = Map(*FIELD, seed=seed), []
        m.H.mover.add_hook(on_step_end=lambda *_: cells.append(at(m.H)))
        m.world.run(m.H.mover.wander(2, count=60, pause=0.05).run())
        return cells

    assert trail(1) == trail(1) != trail(2) and len(trail(1)) == 60
    assert {x for seed in range(4) for x, _ in trail(seed)} == {2, 3, 4, 5, 6}
    boxed = Map("H")
    assert boxed.world.run(boxed.H.mover.wander(count=3).run()) is EndReason.FINISHED


def test_a_tile_without_rules_is_told_so(world, tile):
    with pytest.raises(RuntimeError, match=r"realm\.add"):
        world.run(tile.mover.move_to(1, 1).run())


def test_routes_in_a_plan_file():
    text = "plans:\n  a:\n    - {move_to: [1, 2], when_blocked: Wait, timeout: 1.5}\n    - wander\n"
    steps = MoveTo(1, 2, when_blocked=WhenBlocked.WAIT, timeout=1.5), Wander()
    assert load_plans("p.yaml", text=text)["a"].steps == steps
    with pytest.raises(DataError, match=r"p\.yaml:3: the timeout"):
        load_plans("p.yaml", text=text.replace("1.5", "-1"))


def test_the_last_key_wins_and_a_tap_in_mid_step_is_kept():
    m = Map(*FIELD)
    m.send("press", RIGHT, then=0.05)
    m.send("press", UP)
    m.send("release", UP, then=0.2)
    assert at(m.H) == (5, 0)
    m.send("press", LEFT, then=0.3)
    assert at(m.H) == (4, 0) and m.H.face_direction is LEFT


def test_a_tap_turns_and_a_longer_press_walks():
    m = Map(*FIELD)
    m.send("press", LEFT, 0.1, then=0.05)
    m.send("release", LEFT, then=1)
    assert (at(m.H), m.H.face_direction) == ((4, 1), LEFT)
    m.send("press", RIGHT, 0.1, then=0.35)
    assert at(m.H) == (6, 1)


def test_two_keys_walk_diagonally_and_then_along_the_edge():
    m = Map(*FIELD)
    m.send("press", RIGHT, 0, True)
    m.send("press", UP, 0, True, then=0.25)
    assert at(m.H) == (6, 0)


@pytest.mark.parametrize("command", [("press", RIGHT), ("walk_to", 8, 1)])
@pytest.mark.parametrize("milliseconds", [60, 95, 103, 105])
def test_no_step_starts_under_a_lock_or_after_it_and_it_replays(command, milliseconds):
    def make():
        m = Map(*FIELD)
        m.H.mover.speed(90).start()
        return m

    m, sent = make(), []
    m.world.journal.subscribe(lambda change: hasattr(change, "args") and sent.append(change))
    m.send(*command, then=milliseconds / 1000)
    with m.steering.lock():
        with m.steering.lock():
            m.send("press", DOWN, then=0.5)
        m.send("press", UP, then=0.5)
        assert m.steering.locked
    for _ in range(30):
        m.world.tick()
    assert at(m.H) == (5, 1) and not m.steering.locked
    again = make()
    for entry in sent:
        again.world.send(entry.name, *entry.args, tick=entry.tick)
    while again.world.tick_count < m.world.tick_count:
        again.world.tick()
    assert again.world.hash() == m.world.hash()


def test_a_dialogue_in_a_trigger_locks_and_is_not_opened_twice():
    m, talks = Map("H.."), []

    async def talk(trigger):
        talks.append(trigger.cell)
        with m.steering.lock():
            await m.world.sleep(0.5)

    m.H.walker.terrain.set_cell_rule(1, 0, TileRule(on_interact="talk"))
    m.realm.on_trigger("talk", talk)
    m.H.set_face_direction(RIGHT)
    m.send("interact", then=0.1)
    m.send("press", RIGHT)
    m.send("interact", then=2)
    assert talks == [(1, 0)] and at(m.H) == (0, 0)


@pytest.mark.parametrize("options", [{"until_reached": True}, {"timeout": 1}])
def test_a_follower_that_keeps_sliding_past_its_target_ends(options):
    m = Map("m~~~~~.", "###H###")
    run = m.m.mover.follow(**options).start()
    m.world.advance(60)
    assert run.end_reason in (EndReason.GAVE_UP, EndReason.TIMED_OUT)


@pytest.mark.parametrize("how", ["deleted", "on another floor"])
def test_by_turns_a_follower_learns_at_once_that_the_hero_is_gone(how):
    m = Map("H.......m", timing=Timing.TURNS)
    Floor(2, 2, name="below", world=m.world).add_layer("a")
    run = m.m.mover.follow(when_blocked=WhenBlocked.GIVE_UP).start()
    m.world.advance(1)
    if how == "deleted":
        m.H.delete()
    else:
        m.H.walker.change_floor("below", 0, 0)
    m.world.advance(1)
    assert run.end_reason is EndReason.TARGET_LOST


def test_stairs_into_a_wall_are_refused_and_the_hero_stays():
    m = Map("H.")
    Floor(name="below", world=m.world).add_layer("a", [[1, 0]])
    with pytest.raises(ValueError, match='solid on floor "below"'):
        m.H.walker.change_floor("below", 0, 0)
    assert m.H.layer is m.layer.dynamic_layer


@pytest.mark.parametrize("fast", [False, True])
def test_a_realm_says_which_of_the_cheapest_routes_its_walkers_take(fast):
    m, seen = Map("H....", ".....", "..#..", ".....", fast_routes=fast), []
    paths = m.realm.hero.terrain.path_map
    assert paths.find((0, 0), (4, 3), fast=True) != paths.find((0, 0), (4, 3))
    m.H.mover.add_hook(on_step_end=lambda *_: seen.append(at(m.H)))
    m.world.run(m.H.mover.move_to(4, 3).run())
    assert tuple(seen) == paths.find((0, 0), (4, 3), fast=fast).cells
