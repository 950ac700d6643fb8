import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilestep as ts

MAKERS = [lambda: ts.BasePlayer(10), lambda: ts.BaseMonster("rat", 10)]


def recorded(actor):
    log = []
    actor.on_damaged = lambda amount: log.append(f"own {amount}")
    actor.on_death = lambda: log.append("own death")
    actor.add_hook(
        on_damaged=lambda _, amount: log.append(f"heard {amount}"),
        on_death=lambda _: log.append("heard death"),
    )
    return log


@pytest.mark.parametrize("make", MAKERS)
@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 12))))
def test_hit_points_follow_the_rules(make, events):
    actor, hp, expected = make(), 10, []
    log = recorded(actor)
    for hurts, amount in events:
        (actor.take_damage if hurts else actor.heal)(amount)
        if hp and amount > 0:
            hp = max(0, hp - amount) if hurts else min(10, hp + amount)
            expected += [f"own {amount}", f"heard {amount}"] * hurts
            expected += ["own death", "heard death"] * (not hp)
        assert (actor.hp, actor.is_dead, log) == (hp, not hp, expected)
    assert isinstance(actor, ts.Damageable)


@pytest.mark.parametrize("make", MAKERS)
def test_death_comes_last_and_once_when_hooks_deal_damage(make):
    actor = make()
    actor.add_hook(on_damaged=lambda *_: actor.take_damage(4), on_death=lambda a: a.take_damage(1))
    log = recorded(actor)
    actor.take_damage(3)
    assert log == ["own 3", "own 4", "own 4", "heard 4", "heard 4", "heard 3", "own death",
                   "heard death"]  # fmt: skip


@pytest.mark.parametrize("make", MAKERS)
def test_a_failing_hook_does_not_prevent_death(make, caplog):
    actor = make()
    log = recorded(actor)
    actor.on_damaged = lambda amount: 1 / 0
    actor.take_damage(10)
    assert log == ["heard 10", "own death", "heard death"]
    assert "division by zero" in caplog.text


def test_hit_points_are_whole_and_within_the_most():
    player = ts.BasePlayer()
    assert (player.hp, player.max_hp) == (100, 100)
    player.max_hp = 40
    assert player.hp == 40
    with pytest.raises(TypeError):
        player.take_damage(0.5)
    with pytest.raises(ValueError, match="max_hp"):
        ts.BaseMonster("rat", 0)


def test_a_revived_player_can_die_again():
    player = ts.BasePlayer(10)
    log = recorded(player)
    player.add_hook(on_revive=lambda _: log.append("revived"))
    assert not player._revive()
    for _ in range(2):
        player.take_damage(10)
        assert player._revive(4)
    assert (player.hp, log.count("own death"), log.count("revived")) == (4, 2, 2)


def test_a_player_knows_its_connection():
    player = ts.BasePlayer()
    player.attach_connection("pad 1", "left")
    assert (player.connection_id, player.uid) == ("pad 1", "left")
    player.detach_connection()
    assert (player.connection_id, player.uid) == (None, None)


def test_a_monster_acts_by_its_state_and_stays_dead():
    monster, log, states = ts.BaseMonster("rat", 5), [], []
    deaths = recorded(monster)
    monster.add_hook(on_state=lambda _, old, new: states.append(new))
    for state in ts.MonsterState:
        setattr(monster, f"on_{state}", lambda state=state: log.append(state))
    for state in "patrol", "chase", "attack", "dead", "patrol", "dead":
        monster.enter_state(state)
        monster.update()
    assert log == ["patrol", "chase", "attack", "dead", "dead", "dead"]
    assert (states, deaths) == (["chase", "attack", "dead"], ["own death", "heard death"])
    assert monster.hp == 0
    with pytest.raises(ValueError, match='did you mean "chase"'):
        monster.enter_state("chace")


def test_an_npc_may_answer_in_its_own_time():
    world, log = ts.World(), []

    class Smith(ts.BaseNPC):
        async def on_interact(self, player):
            await world.sleep(0.5)
            log.append(player.hp)

    smith = Smith("smith")
    ts.ActorSystem.of(world).add(smith)
    smith.add_hook(on_interact=lambda npc, player: log.append(npc.npc_id))
    smith.interact(ts.BasePlayer())
    assert log == ["smith"]
    world.advance(1)
    assert log == ["smith", 100]


FINALS = [(base, "update") for base in (ts.BasePlayer, ts.BaseMonster, ts.BaseNPC)]
FINALS += [(base, "take_damage") for base in (ts.BasePlayer, ts.BaseMonster)]


@pytest.mark.parametrize(("base", "name"), FINALS)
def test_a_final_method_cannot_be_overridden(base, name):
    body = {name: lambda self: None}
    mixin, child = type("Mixin", (), body), type("Child", (base,), {})
    for bases, own in ((base,), body), ((child,), body), ((mixin, base), {}):
        with pytest.raises(TypeError, match=f"Bad overrides {name}, which is final"):
            type("Bad", bases, own)
    assert getattr(type("Fine", (base, mixin), {}), name) is getattr(base, name)


def test_a_method_of_each_tick_cannot_be_async():
    with pytest.raises(TypeError, match="on_chase runs on each tick"):

        class Slow(ts.BaseMonster):
            async def on_chase(self):
                pass
