"""The whole game without the engine: it can be won, and no play breaks it or traps the player."""

import random

import pytest
import walkthrough
import walkthrough_fights
from playthrough import FLOORS, RECORDING, SCENE
from walker import WAYS, Player

from tilestep import Playback, Saves, load_recording, load_scene

RANDOM_TICKS = 100_000


@pytest.fixture(scope="module")
def baked():
    return load_scene(SCENE)


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in records] == []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saves")


@pytest.fixture(scope="module")
def slots(baked, folder):
    """For each floor, the saves that were made every eight seconds of a won game."""
    player, names = Player(baked.build()), {floor: [] for floor in FLOORS}
    saves = Saves(player.world, folder)

    def save(world):
        if world.ticks_played % 480 == 0:
            names[player.dungeon.floor].append(name := f"tick{world.ticks_played}")
            saves.save(name)

    player.world.add_hook(on_tick_end=save)
    for play in FLOORS.values():
        play(player)
    player.world.close()
    return names


@pytest.fixture
def start(baked, folder):
    """Starts the game anew, and loads a slot."""
    worlds = []

    def start(slot):
        player = Player(baked.build())
        player.saves = Saves(player.world, folder)
        player.saves.load(slot)
        worlds.append(player.world)
        return player

    yield start
    for world in worlds:
        world.close()


def mash(player, chance, ticks):
    """Send any command that a control can, in any state of the game, about ten a second."""
    dungeon, ways = player.dungeon, list(WAYS.values())
    for _ in range(ticks):
        if chance.random() < 1 / 6:
            near = [it + chance.randint(-7, 7) for it in player.cell]
            prompt = dungeon.talks.prompt
            answer = (prompt.id, chance.randrange(len(prompt.choices) or 1)) if prompt else (0, 0)
            weights = {
                ("hero.press", chance.choice(ways)): 20,
                ("hero.release", chance.choice(ways)): 30,
                ("hero.walk_to", *near, chance.random() < 0.5): 10,
                ("hero.interact",): 6,
                ("dialogue.answer", *answer): 10,
                ("game.throw",): 5,
                ("game.throw", chance.choice(ways)): 5,
                ("game.drink",): 1,
                ("game.retry",): 2,
                ("history.undo",): 0.6,
                ("history.redo",): 0.4,
                ("history.restart",): 0.1,
            }
            player.world.send(*chance.choices(list(weights), weights.values())[0])
        player.world.tick()
    for way in ways:
        player.send("hero.release", way)


def follower_of(world):
    """Fails if a part has changed and its stamp has not, which would hide that from digests."""
    parts, last = world.state_parts, {}

    def follow():
        for name in parts.names() if world.ticks_played % 7 == 0 else ():
            if not parts[name].part_shares:
                stamp, text = parts.stamp(name), repr(parts[name].snapshot())
                old_stamp, old_text = last.get(name, (None, None))
                assert stamp is not old_stamp or text == old_text, name
                last[name] = stamp, text

    return follow


def test_the_recording_wins_the_game(baked):
    """If this fails after a change of the game, run playthrough.py."""
    player, floors = Player(baked.build()), {}
    playback = Playback(recording := load_recording(RECORDING), player.world)
    follow = follower_of(player.world)
    while not playback.done:
        player.world.tick()
        follow()
        floors[player.dungeon.floor] = True
    assert playback.mismatch is None
    assert playback.hash == recording.hash and player.dungeon.won
    assert list(floors) == [it.name for it in player.dungeon.settings.floors]
    player.world.close()


@pytest.mark.parametrize("floor", FLOORS)
def test_random_input_logs_no_error(start, slots, floor):
    player, chance = start(slots[floor][0]), random.Random(floor)
    ticks = RANDOM_TICKS // len(FLOORS) // len(slots[floor]) + 1
    for slot in slots[floor]:
        player.saves.load(slot)
        mash(player, chance, ticks // 2)
        player.saves.save("mashed")
        player.saves.load("mashed")
        mash(player, chance, ticks - ticks // 2)
    assert player.events.count("step") > 100 and "bump" in player.events


@pytest.mark.parametrize(
    ("floor", "slot", "finish"),
    [
        *(("Cellar", slot, walkthrough.cellar_puzzles) for slot in (0, 1)),
        *(("Vault", slot, walkthrough.vault) for slot in (0, 2)),
        ("Icehouse", 0, walkthrough.icehouse),
        *((floor, 1, play) for floor, play in list(FLOORS.items())[1:]),
        ("Throne", -1, walkthrough_fights.last_fight),
    ],
)
def test_a_restart_undoes_any_mess_also_after_a_load(start, slots, floor, slot, finish):
    first = start(slots[floor][slot])
    mash(first, random.Random(floor), 900)
    first.saves.save("mess")
    player = start("mess")
    for each in (first, player):
        each.send("history.restart")
        each.world.advance(1)
    boxes = [each.dungeon.tiles.cells("box", "box_on_plate") for each in (first, player)]
    assert (player.dungeon.floor, player.cell, boxes[1]) == (floor, first.cell, boxes[0])
    if player.dungeon.rooms.here is None:  # It has led to the checkpoint.
        assert player.world.hash() == first.world.hash()
    if finish is FLOORS["Throne"]:  # Its moves are timed for a hall that no monster has got into.
        for monster in player.dungeon.combat.monsters():
            if monster.monster_id != "king":
                monster.vanish()
    finish(player)
    player.wait(1)
    assert player.dungeon.won if floor == "Throne" else player.dungeon.floor != floor
