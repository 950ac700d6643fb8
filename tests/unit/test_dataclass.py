"""The kit's `dataclass` is held to the standard one, by making the same classes with both."""

import ast
import copy
import dataclasses
import inspect
import pprint
import random
import re
import subprocess
import sys
import typing
import weakref
from pathlib import Path

import pytest

import tilestep
from tilestep._dataclass import dataclass

METHODS = ("__init__", "__repr__", "__eq__", "__hash__", "__setattr__", "__getstate__")
DECLARATIONS = [
    "int = 7",
    "'int' = 7",
    "list = field(default_factory=list)",
    "int = field(default=3, compare=False)",
    "int = field(default=4, repr=False, metadata={'unit': 'cells'})",
    "int = field(kw_only=True)",
    "ClassVar[int] = 5",
    "'ClassVar[int]' = 5",
]
RARE = ["InitVar[int] = 1", "int = field(default=2, init=False)", "int = field(default=1, hash=0)"]


def shape_of(kind):
    """All that can be seen of a dataclass without making one."""
    text = repr(
        [
            kind.__qualname__,
            dataclasses.fields(kind),
            kind.__dataclass_params__,
            kind.__match_args__,
            inspect.signature(kind.__init__),
            vars(kind).get("__slots__"),
            [(name in vars(kind), getattr(kind, name) is None) for name in METHODS],
            [vars(kind).get(it.name) for it in dataclasses.fields(kind)],
        ]
    )
    return re.sub(" at 0x[0-9a-fA-F]+", "", text)


def outcome(action, *arguments, **named):
    try:
        return repr(action(*arguments, **named))
    except (TypeError, AttributeError) as error:
        return type(error)


def hash_of(value):
    return "by identity" if hash(value) == object.__hash__(value) else hash(value)


def conduct_of(kind):
    taken = inspect.signature(kind).parameters
    given = {name: n for n, (name, it) in enumerate(taken.items()) if it.default is it.empty}
    one, twin = kind(**given), kind(**given)
    seen = [repr(one), pprint.pformat(one, width=5), one == twin, one == 0, outcome(hash_of, one)]
    seen += [dataclasses.asdict(one), copy.deepcopy(one) == one, outcome(kind, *range(4))]
    seen += [outcome(kind), outcome(kind, **given, unknown=1)]
    seen += [typing.get_type_hints(kind.__init__)]
    for name in (it.name for it in dataclasses.fields(kind) if it.init):
        other = dataclasses.replace(one, **{name: (9,)})
        seen += [repr(other), other == one, outcome(hash_of, other)]
        seen += [getattr(one, name) is getattr(twin, name)]
        seen += [outcome(setattr, other, name, 1), outcome(delattr, other, name)]
    return seen


def random_family(chance):
    """The source of a class and one derived from it, which may declare a field again."""
    frozen, slots, eq = (chance.random() < 0.7 for _ in range(3))
    lines = []
    for head, names in (("Base", "abc"), ("Derived(Base)", "cde")):
        lines += [f"@dataclass({frozen=}, {slots=}, {eq=})", f"class {head}:", " 'Documented.'"]
        lines += [" first: int"] * (head == "Base" and chance.random() < 0.7)
        for name in names[: chance.randint(0, 3)]:
            lines += [" _: KW_ONLY"] * (name in "bd" and chance.random() < 0.3)
            choices = DECLARATIONS[:-2] if name == "c" else DECLARATIONS
            lines.append(f" {name}: {chance.choice(choices)}")
        if chance.random() < 0.3:
            lines.append(" late: int = field(init=False)")
            lines.append(" def __post_init__(self): object.__setattr__(self, 'late', 6)")
        lines += [" def __repr__(self): return 'mine'"] * (chance.random() < 0.1)
        lines += [" def __eq__(self, other): return True"] * (chance.random() < 0.1)
    return "\n".join(lines)


def made_both_ways(source):
    for decorator in (dataclass, dataclasses.dataclass):
        names = {**vars(dataclasses), "__name__": __name__, "dataclass": decorator}
        exec(source, names := names | {"ClassVar": ClassVar})
        kinds = [names[it] for it in ("Base", "Derived") if it in names]
        yield [(shape_of(kind), conduct_of(kind)) for kind in kinds]


ClassVar = typing.ClassVar  # The standard decorator looks here for what is written as text.


def test_any_class_is_what_the_standard_decorator_would_make():
    chance = random.Random(1)
    for source in (random_family(chance) for _ in range(80)):
        ours, standard = made_both_ways(source)
        assert ours == standard, source


@pytest.mark.parametrize("declaration", RARE)
def test_a_rare_kind_of_field_is_refused(declaration):
    with pytest.raises(TypeError, match="Base has a kind of field that needs"):
        next(made_both_ways(f"@dataclass\nclass Base:\n b: {declaration}"))


def test_a_rare_option_works_too():
    @dataclass(order=True, slots=True, weakref_slot=True)
    class Rank:
        height: int

    assert (low := Rank(1)) < Rank(2) and weakref.ref(low)() is low


def test_a_game_derives_from_the_kits_classes_with_the_standard_decorator():
    @dataclasses.dataclass(frozen=True)
    class Rest(tilestep.Pause):
        heals: int = 1

    class Noted(tilestep.Fault):
        pass

    match Rest(0.5, 3):
        case Rest(seconds, heals):
            assert (seconds, heals) == (0.5, 3)
    (noted := Noted("a.yaml", 1, "wrong")).note = "a plain subclass has room for more"
    assert vars(noted) == {"note": "a plain subclass has room for more"}
    with pytest.raises(TypeError, match="frozen"):
        dataclasses.dataclass(type("Thawed", (tilestep.Pause,), {}))


def test_a_value_that_holds_itself_has_a_text():
    @dataclass
    class Ring:
        next: object = None

    ring = Ring()
    ring.next = ring
    assert repr(ring).endswith("Ring(next=...)")


def shapes_in_the_kit():
    for name in tilestep.__all__:
        getattr(tilestep, name)
    modules = [it for name, it in sorted(sys.modules.items()) if name.startswith("tilestep.")]
    kinds = [it for module in modules for it in vars(module).values() if isinstance(it, type)]
    return {f"{it.__module__} {shape_of(it)}" for it in kinds if dataclasses.is_dataclass(it)}


def test_each_class_of_the_kit_is_what_the_standard_decorator_would_make():
    """The standard one also refuses what ours does not look for, such as a list as a default."""
    code = f"""
import dataclasses, runpy, tilestep._dataclass
tilestep._dataclass.dataclass = dataclasses.dataclass
print(*runpy.run_path({__file__!r})["shapes_in_the_kit"](), sep="\\n")"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    standard = set(done.stdout.splitlines())
    assert len(standard) > 100 and standard - shapes_in_the_kit() == set()


def test_the_kit_uses_its_own_decorator():
    kit = Path(tilestep.__file__).parent
    sources = [it for it in kit.rglob("*.py") if not it.is_relative_to(kit / "cli")]
    slow = [
        file.name
        for file in sources
        for line in ast.parse(file.read_bytes()).body
        if isinstance(line, ast.ImportFrom) and line.module == "dataclasses"
        if any(it.name == "dataclass" for it in line.names)
    ]
    assert slow == [], "import dataclass from tilestep._dataclass"
