"""Variables, the Evaluator, the Remote inspector and the Profiler."""

import pytest

from engine.binding.debugger.games import Games
from harness.wire import ObjectId

FILES = {
    "rules.py": """
        import enum
        from dataclasses import dataclass

        TAX = 2

        class Mood(enum.Enum):
            CALM = 1

        @dataclass
        class Coin:
            worth: int

        class Unfinished:
            def __repr__(self):
                return self.name

        class Purse:
            __slots__ = ("coins", "unset")

            def __init__(self):
                self.coins = 5

            def pay(self, price):
                return taxed(price) + 0  #: pay

        def taxed(price):
            return price + TAX  #: taxed
    """,
    "base.py": """
        from godot import Node, exposed

        @exposed
        class Base(Node):
            def __init__(self):
                self.inherited = 1
    """,
    "hero.py": """
        import numpy
        from godot import Node, Vector2, export, exposed, onready
        from base import Base
        from rules import Coin, Mood, Purse, Unfinished

        SPEED = 4

        @exposed
        class Hero(Base):
            strength = export(int, default=7)
            title = "Sir"
            announced: int

            @property
            def costly(self):
                print("a property ran")

            def _ready(self):
                self.add_child(Base())
                self.purse, self.mood, self._secret = Purse(), Mood.CALM, 2**70
                self.loop = []
                self.loop.append(self.loop)
                gone = Node()
                gone.free()
                place, coin, half = Vector2(1, 2), Coin(3), Unfinished()
                many, grid, odd = list(range(10**5)), numpy.zeros(2), "a\\0\\ud800"
                by_cell = {(1, 2): numpy.int32(3)}
                self.purse.pay(10)  #: buy
                print("title", self.title)
    """,
    "busy.py": """
        import time
        from godot import Node, exposed, load

        def spin(seconds):  #: spin
            end = time.perf_counter() + seconds
            while time.perf_counter() < end:
                pass

        @exposed
        class Busy(Node):
            def _ready(self):
                self.add_child(load("res://peer.gd").new())

            def _process(self, delta):  #: process
                for _ in range(3):
                    spin(0.001)
    """,
    "peer.gd": """
        extends Node

        func _process(_delta):
            OS.delay_usec(100)
    """,
}


@pytest.fixture(scope="module")
def games(make_project):
    return Games(make_project, FILES)


@pytest.fixture(scope="module")
def stopped(games):
    """In `taxed`, below `Purse.pay`, below `Hero._ready`."""
    with games.run("hero.py", "taxed", timeout=300) as debugger:
        debugger.wait_for_stop()
        yield debugger
    assert "a property ran" not in debugger.log


def test_each_level_has_its_own_locals_members_and_globals(stopped):
    own, _, module = stopped.variables(0)
    assert (own, module) == ({"price": 10}, {"TAX": 2})
    assert stopped.variables(1)[1]["coins"] == 5
    _, members, module = stopped.variables(2)
    assert isinstance(members["self"], ObjectId)
    assert (members["strength"], members["inherited"], module) == (7, 1, {"SPEED": 4})


def test_any_value_is_shown_within_limits(stopped):
    own, members, _ = stopped.variables(2)
    assert own.pop("many") == [*range(100), "… 99900 more"]
    assert own == {
        "gone": "<freed object>",
        "place": (1, 2),
        "coin": "Coin(worth=3)",
        "half": "<Unfinished, which raised AttributeError>",
        "grid": "array([0., 0.])",
        "odd": "a\\0\\ud800",
        "by_cell": {"(1, 2)": 3},
    }
    assert members["purse"] == {"__class__": "Purse", "coins": 5}
    assert members["loop"] == [[[["<list of 1>"]]]]
    assert members["_secret"] == str(2**70)


@pytest.mark.parametrize(
    ("level", "text", "value"),
    [
        (0, "[price * n + TAX for n in range(2)]", [2, 12]),
        (0, "  taxed(1)", 3),  # which has the breakpoint
        (1, "f'{self.coins:03}'", "005"),
        (2, "self.get_child_count() if place.x else None", 1),
        (2, "place * SPEED", (4, 8)),
        (0, "prize", "NameError: name 'prize' is not defined"),
        (0, "1 +", "SyntaxError: invalid syntax"),
        (0, "__import__('sys').exit(3)", "SystemExit: 3"),
    ],
)
def test_the_evaluator_runs_python_in_the_chosen_frame(stopped, level, text, value):
    assert stopped.evaluate(text, level) == value


def test_the_evaluator_keeps_new_names_until_the_game_goes_on(stopped):
    stopped.evaluate("import math; root = math.isqrt(price)", 1)
    assert stopped.evaluate("root", 1) == 3


def test_the_engines_own_expressions_work_in_every_frame(stopped):
    """Other clients of the connection send these."""
    assert stopped.evaluate("price + TAX", 0, "evaluate") == 12
    assert stopped.evaluate("self.coins + price", 1, "evaluate") == 15
    assert stopped.evaluate("strength", 2, "evaluate") == 7


def test_the_remote_inspector_shows_and_sets_attributes(stopped):
    hero = stopped.variables(2)[1]["self"]
    stopped.send("scene:set_object_property", hero, "Members/title", "Dame")
    rows = stopped.inspect(hero)
    members = {k.removeprefix("Members/"): v for k, v in rows.items() if k.startswith("Members/")}
    assert members.keys() == {"title", "announced", "inherited", "purse", "mood", "_secret", "loop"}
    assert (members["title"], members["mood"]) == ("Dame", "<Mood.CALM: 1>")
    assert members["purse"]["coins"] == 5
    assert rows["strength"] == 7
    assert stopped.evaluate("self.get('purse') is self.purse", 2) is True
    assert stopped.inspect(stopped.variables(1)[1]["self"])["Members/coins"] == 5


def test_attributes_are_listed_but_not_stored(stopped):
    usage = "{r['name']: r['usage'] & 4102 for r in self.get_property_list()}['purse']"
    assert stopped.evaluate(usage, 2) == 4096  # a script's variable, without storage or editor


def test_the_profiler_lists_python_beside_gdscript(games):
    spin, process = (games.at[name].replace("py:", "py::") for name in ("spin", "process"))
    spin, process = f"{spin}::spin", f"{process}::Busy._process"
    with games.run("busy.py") as debugger:
        for _ in range(2):
            debugger.send("profiler:servers", True, [64, False])
            frames = [debugger.profile() for _ in range(4)]
            debugger.send("profiler:servers", False)
            total = debugger.profile("servers:profile_total")
            for frame in frames[2:]:
                (peer,) = frame.keys() - {spin, process}
                assert peer.startswith("res://peer.gd")
                assert (frame[spin][0], frame[process][0]) == (3, 1)
                assert frame[process][2] >= frame[spin][2] >= 0.0029
                assert frame[process][1] == pytest.approx(
                    frame[process][2] - frame[spin][2], abs=1e-5
                )
            assert total[spin][0] == 3 * total[process][0] >= 9
