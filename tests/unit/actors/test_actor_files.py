import pytest

from tilestep import (
    DataError,
    DropChance,
    MonsterSpec,
    NpcSpec,
    Patrol,
    PlayerSpec,
    check_file,
    load_actors,
)

TEXT = """\
monsters:
  slime:
    max_hp: 12
    chase_speed: 3.5
    patrol: [[1, 1], [5, 1]]
    drops:
      - {item: coin, weight: 3, count: [1, 4], num: 7}
      - gel
      - {weight: 6}
  statue: {patrol: stand}
  rat:
players:
  knight: {revive_after: 2, items: {coin: 5}}
npcs:
  smith: {dialogue: forge, speaker: The smith}
"""


def test_a_file_gives_its_specs_by_name():
    drops = DropChance("coin", 3, (1, 4), 7), DropChance("gel"), DropChance(None, 6)
    assert load_actors("a.yaml", text=TEXT) == {
        "slime": MonsterSpec("slime", 12, chase_speed=3.5, patrol=((1, 1), (5, 1)), drops=drops),
        "statue": MonsterSpec("statue", patrol=Patrol.STAND),
        "rat": MonsterSpec("rat"),
        "knight": PlayerSpec("knight", revive_after=2, items=(("coin", 5),)),
        "smith": NpcSpec("smith", "forge", "The smith"),
    }


def test_a_file_saved_on_windows_reads_and_checks_the_same(tmp_path):
    text = "\ufeff# Cast\n\n" + TEXT.replace("chase_speed", "Chase Speed").replace("npcs", "NPCs")
    (path := tmp_path / "actors.yaml").write_bytes(text.replace("\n", "\r\n").encode())
    assert load_actors(path) == load_actors("a.yaml", text=TEXT)
    assert check_file(path) == "3 monsters, 1 player, 1 NPC"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("sigth: 3", 'did you mean "sight"?'),
        ("max_hp: 0", '"max_hp" must be a whole number from 1'),
        ("speed: 2,5", '"speed" must be a number from 0.01 to 1000'),
        ("cooldown: .inf", '"cooldown" must be a number'),
        ("patrol: randm", 'did you mean "random"?'),
        ("patrol: []", "no waypoints"),
        ("patrol: [1, 2]", "a waypoint must be two numbers"),
        ("drops: [{count: 2}]", 'a drop needs "item"'),
        ("drops: [{item: a, count: [3, 1]}]", "as in [1, 3]"),
        ("drops: [{item: a, weight: 0}]", "weight of 0"),
        ("drops: [{item: a, weight: -1}]", '"weight" must be a number'),
    ],
)
def test_a_fault_names_its_line(entry, cause):
    with pytest.raises(DataError) as caught:
        load_actors("a.yaml", text=f"monsters:\n  rat:\n    damage: 1\n    {entry}\n")
    (fault,) = caught.value.faults
    assert str(fault).startswith("a.yaml:4: ") and cause in fault.cause


def test_a_name_serves_one_actor():
    with pytest.raises(DataError, match='yaml:4: the name "bob" is taken, on line 2'):
        load_actors("a.yaml", text="monsters:\n  bob:\nnpcs:\n  bob:\n")
